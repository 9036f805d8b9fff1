import { math, World2D, type Collider, type Grid, type Vec3 } from 'amble';

import type { Prop } from '../levels/level.js';
import { isGrid, type Edit, type Leg } from './scene.js';
import {
  createGrid,
  placement,
  shapeOptions,
  vector,
  type EitherSpace,
  type EitherWorld,
  type Point,
} from './space.js';

const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };

const sum = (a: Point, b: Point, factor = 1): Vec3 => ({
  x: a.x + b.x * factor,
  y: a.y + b.y * factor,
  z: (a.z ?? 0) + (b.z ?? 0) * factor,
});

/** A collider of the level. It moves by the same arithmetic as in `amble run`. */
export class Body {
  readonly collider: Collider<EitherSpace>;
  readonly grid?: Grid<EitherSpace>;
  pose: EitherSpace['pose'];
  /** A tick ago, for drawing between ticks. */
  previousPose: EitherSpace['pose'];
  /** How far characters have pushed it. It goes there on the next tick, unless an edit poses it. */
  pushed?: Vec3;
  removed = false;
  /** While this is set, its cycle stands still. */
  waiting = false;
  /** How it has moved so far. */
  readonly motion: Leg[] = [];
  #phase = 0;
  readonly #planar: boolean;
  #sentTo?: Vec3;

  constructor(
    world: EitherWorld,
    readonly prop: Prop,
  ) {
    this.#planar = world instanceof World2D;
    this.previousPose = this.pose = placement(prop);
    this.collider = world.addCollider({
      shape: isGrid(prop) ? (this.grid = createGrid(world, prop)) : shapeOptions(prop),
      ...this.pose,
      role: prop.role,
      layer: prop.layer,
      mass: prop.mass,
      oneWay: prop.one_way && vector(prop.one_way),
      surfaceVelocity: prop.surface_velocity && vector(prop.surface_velocity),
      userData: this,
    });
  }

  apply(edit: Edit): void {
    if ('fill' in edit) {
      this.grid?.fill(vector(edit.fill.min), vector(edit.fill.max), edit.fill.material);
    } else if ('pose' in edit) {
      this.#sentTo = vector(edit.pose.position);
    } else {
      this.collider.destroy();
      this.removed = true;
    }
  }

  /** Gives way to a character, on the next tick. */
  push(displacement: Point): void {
    this.pushed = sum(this.pushed ?? vector([]), displacement);
  }

  /** Sends it on its way for one tick. */
  move(dt: number): void {
    this.previousPose = this.pose;
    const leg = this.#takeLeg();
    if (!leg && !this.pushed && !this.#sentTo) return;
    const pose = { ...this.pose };
    if (leg) {
      const { velocity = [], spin } = leg;
      pose.position = sum(pose.position, vector(velocity), dt);
      if (this.#planar) pose.angle = (pose.angle ?? 0) + Number(spin ?? 0) * dt;
      else
        pose.rotation = math.quatIntegrate(
          pose.rotation ?? UNTURNED,
          vector([spin ?? []].flat()),
          dt,
        );
    }
    if (this.pushed) pose.position = sum(pose.position, this.pushed);
    pose.position = this.#sentTo ?? pose.position;
    this.pushed = this.#sentTo = undefined;
    this.pose = pose;
    this.collider.moveTo(pose);
  }

  /** The part of its cycle that comes next. */
  get leg(): Leg | undefined {
    const { cycle = [] } = this.prop;
    let left = this.#phase % cycle.reduce((total, { ticks }) => total + ticks, 0);
    return cycle.find(({ ticks }) => (left -= ticks) < 0);
  }

  #takeLeg(): Leg | undefined {
    if (!this.prop.cycle) return undefined;
    const { velocity, spin }: Partial<Leg> = (!this.waiting && this.leg) || {};
    if (!this.waiting) this.#phase++;
    const last = this.motion.at(-1);
    if (last && last.velocity === velocity && last.spin === spin) last.ticks++;
    else this.motion.push({ ticks: 1, velocity, spin });
    return this.motion.at(-1);
  }
}
