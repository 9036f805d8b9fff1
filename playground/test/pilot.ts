/** Plays by key presses alone, with no browser, and checks on each tick that the player is in view. */
import assert from 'node:assert/strict';

import { Vector3 } from 'three';

import { Play } from '../src/play.js';
import type { Numbers } from '../src/sim/scene.js';
import { toVector3, vector } from '../src/sim/space.js';
import { readAddress } from '../src/tuning/address.js';
import { Animator, type Act } from '../src/view/poses.js';

const PATIENCE = 900;
/** As a share of its distance, beside the player's own move: more in a tick looks like a cut. */
const LONGEST_CAMERA_MOVE = 0.12;
const NEAREST_CAMERA = 1.5;
/** For so many ticks on end the player may show only through the hole in what hides it. */
const LONGEST_HIDDEN = 60;

/** Keys, and the ticks for which they were held. */
export type Chord = [keys: string[], ticks: number];

export class Pilot {
  readonly play: Play;
  readonly chords: Chord[] = [];
  /** The feet, after each tick. */
  readonly path: number[][] = [];
  /** What the figure has been seen to do. */
  readonly acts = new Set<Act>();
  readonly notices: string[] = [];
  readonly #animator = new Animator();
  #hiddenTicks = 0;
  #arm?: Vector3;

  constructor(query: string) {
    this.play = new Play(readAddress(new URLSearchParams(query)));
    this.play.onNotice = (text) => this.notices.push(text);
    this.play.onChange = () => (this.#arm = undefined);
  }

  get hero() {
    return this.play.session.player.character;
  }

  get feet(): Vector3 {
    return toVector3(this.hero.position);
  }

  /** The name of what it stands on. */
  get ground(): string | undefined {
    const collider = this.hero.ground?.collider;
    return this.play.session.bodies.find((body) => body.collider === collider)?.prop.name;
  }

  /** The one thing that is not a key: for a test of a single station. */
  startAt(position: Numbers, ahead?: Numbers): this {
    this.play.session.start = { position: vector(position), ahead: ahead && vector(ahead) };
    return this.hold('KeyR', 1);
  }

  /** Holds these keys, written with spaces between them, and no others. */
  hold(keys: string, ticks: number): this {
    for (let tick = 0; tick < ticks; tick++) this.#tick(keys.split(' ').filter(Boolean));
    return this;
  }

  until(keys: string | (() => string), done: () => unknown): this {
    for (let tick = 0; !done(); tick++) {
      const where = this.feet.toArray().map((part) => part.toFixed(2));
      assert.ok(tick < PATIENCE, `stuck at ${where.join(', ')}, waiting for ${done.toString()}`);
      this.hold(typeof keys === 'string' ? keys : keys(), 1);
    }
    return this;
  }

  /** The keys that head for a point, and turn the camera after it. */
  towards(point: Vector3): string {
    const { rig } = this.play;
    const way = point.clone().sub(this.feet);
    const along = (right: number, forward: number) =>
      way.dot(rig.toWorld(right, 0, forward, false));
    const angle = Math.atan2(along(1, 0), along(0, 1));
    const key = (part: number, least: number, more: string, less: string) =>
      Math.abs(part) < least ? '' : part > 0 ? more : less;
    return [
      key(Math.cos(angle), 0.38, 'KeyW', 'KeyS'),
      key(Math.sin(angle), 0.38, 'KeyD', 'KeyA'),
      key(angle, 0.06, 'ArrowRight', 'ArrowLeft'),
    ].join(' ');
  }

  /** Walks until it is over or under a point in plan. */
  goTo(x: number, z: number, keys = '', within = 0.35): this {
    const near = () => Math.hypot(this.feet.x - x, this.feet.z - z) < within;
    return this.until(() => `${this.towards(new Vector3(x, this.feet.y, z))} ${keys}`, near);
  }

  land(keys = ''): this {
    return this.until(keys, () => this.hero.grounded);
  }

  #tick(keys: string[]): void {
    const { controls } = this.play;
    const last = this.chords.at(-1);
    for (const key of last?.[0] ?? []) if (!keys.includes(key)) controls.release(key);
    for (const key of keys) controls.press(key);
    if (last?.[0].join() === keys.join()) last[1]++;
    else this.chords.push([keys, 1]);
    this.play.step();
    this.path.push(Object.values(this.hero.position) as number[]);
    this.#animator.afterTick(this.hero);
    this.acts.add(this.#animator.act);
    this.#checkView();
  }

  #checkView(): void {
    const { rig, session } = this.play;
    const { camera } = rig;
    rig.update(1, 16 / 10, 300);
    if (rig.firstPerson || session.arrival) this.#arm = undefined;
    if (rig.firstPerson) return;
    const where = `on tick ${session.tick}, at ${this.feet.toArray().join(', ')}`;
    const up = toVector3(this.hero.up).setLength(this.hero.height);
    const [chest, head] = [0.6, 0.9].map((share) => this.feet.addScaledVector(up, share)) as [
      Vector3,
      Vector3,
    ];
    for (const { x, y, z } of [chest, head].map((part) => part.clone().project(camera))) {
      assert.ok(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1, `out of the picture ${where}`);
    }
    const arm = camera.position.clone().sub(rig.eye);
    assert.ok(arm.length() > NEAREST_CAMERA, `the camera is in the head ${where}`);
    const move = this.#arm?.distanceTo(arm) ?? 0;
    assert.ok(move < LONGEST_CAMERA_MOVE * rig.distance, `the camera cut by ${move} ${where}`);
    this.#arm = arm;
    const wall = !rig.planar && session.world.raycast(head, camera.position.clone().sub(head));
    this.#hiddenTicks = wall && wall.role === 'solid' ? this.#hiddenTicks + 1 : 0;
    assert.ok(this.#hiddenTicks < LONGEST_HIDDEN, `the camera stays behind a wall ${where}`);
  }
}
