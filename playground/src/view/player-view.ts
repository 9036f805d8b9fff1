import type { Filter } from 'amble';
import * as THREE from 'three';

import { DT, type Session } from '../sim/session.js';
import { toVector3, type EitherSpace } from '../sim/space.js';
import { DropShadow } from './effects.js';
import { Figure } from './figure.js';
import { Animator } from './poses.js';
import type { Rig } from './rig.js';
import { peephole } from './see-through.js';

const DROP_SHADOW_RANGE = 30;
/** The radius of the hole that shows a hidden player, as a share of its height. */
const PEEPHOLE_SIZE = 0.75;
/** The share of the way by which that hole opens and closes, a second. */
const [OPENING_RATE, CLOSING_RATE] = [30, 6];

/** The player's figure and its shadow. */
export class PlayerView extends THREE.Group {
  readonly #session: Session;
  readonly #rig: Rig;
  readonly #figure = new Figure();
  readonly #animator = new Animator();
  readonly #dropShadow = new DropShadow();
  readonly #others: Filter<EitherSpace>;
  #opening = 0;
  #drawnAt = 0;

  constructor(session: Session, rig: Rig) {
    super();
    this.#session = session;
    this.#rig = rig;
    this.#others = { characters: true, ignoreCharacter: session.player.character };
    this.add(this.#figure, this.#dropShadow);
  }

  afterTick(): void {
    this.#animator.afterTick(this.#session.player.character);
  }

  update(between: number): void {
    const { settings } = this.#session.player.character;
    const [figure, rig] = [this.#figure, this.#rig];
    const { x, z } = rig.facing.clone().applyQuaternion(rig.frame.clone().invert());
    figure.fit(settings.radius, settings.height);
    figure.strike(this.#animator.at(between));
    figure.position.copy(rig.feet);
    figure.quaternion.copy(rig.frame);
    // Seen from the side, it turns about by way of the camera, and stays a little towards it.
    figure.rotateY(Math.atan2(x, rig.planar ? 0.35 : z));
    figure.setHidden(rig.firstPerson && !rig.planar);
    this.#layShadow(settings.radius);
    this.#openPeephole((this.#session.tick + between) * DT);
  }

  #above(height: number): THREE.Vector3 {
    return new THREE.Vector3(0, height, 0).applyQuaternion(this.#rig.frame).add(this.#rig.feet);
  }

  #layShadow(radius: number): void {
    const knees = this.#above(radius);
    const floor = this.#session.world.raycast(
      knees,
      this.#above(-DROP_SHADOW_RANGE).sub(knees),
      this.#others,
    );
    this.#dropShadow.visible = floor !== null && !floor.startedInside;
    if (floor) this.#dropShadow.lay(toVector3(floor.point), toVector3(floor.normal), radius);
  }

  #openPeephole(now: number): void {
    const { world, player } = this.#session;
    const { camera, planar, firstPerson } = this.#rig;
    const { height } = player.character;
    // Both ways, since a ray passes through the open side of a one-way collider.
    const between = (a: THREE.Vector3, b: THREE.Vector3) =>
      world.raycast(a, b.clone().sub(a), this.#others) ?? world.raycast(b, a.clone().sub(b));
    const hidden =
      !planar &&
      !firstPerson &&
      [0.3, 0.6, 0.9].some((share) => between(this.#above(share * height), camera.position));
    const rate = hidden ? OPENING_RATE : CLOSING_RATE;
    this.#opening = THREE.MathUtils.damp(
      this.#opening,
      Number(hidden),
      rate,
      Math.max(0, now - this.#drawnAt),
    );
    this.#drawnAt = now;
    const { x, y, z } = this.#above(height / 2).applyMatrix4(camera.matrixWorldInverse);
    peephole.value.set(x, y, z, PEEPHOLE_SIZE * height * this.#opening);
  }
}
