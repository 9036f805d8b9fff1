/** Keeps the third-person camera out of walls, with no cuts. Where the way back is blocked it
 * swings up or down to where there is room, and comes in only as far as it must. */
import type { CameraArm } from 'amble';
import { MathUtils, type Vector3 } from 'three';

import { range } from '../levels/kit.js';
import { DT, type Session } from '../sim/session.js';
import { toVector3, type EitherSpace } from '../sim/space.js';

/** The camera is a ball of this radius, wider than its near plane, so it never sees into a wall. */
const CAMERA_RADIUS = 0.2;
/** It comes no nearer. What is still in the way is seen through. */
export const SHORTEST = 1.8;
/** With this much room it does not swing. */
const ROOM_ENOUGH = 3;
/** From level to straight down. */
const PITCHES = range(9).map((step) => (-step / 8) * (Math.PI / 2));
/** In radians of swing: what a metre too little of room costs, and a radian of changing its mind. */
const [CRAMP_COST, CHANGE_COST] = [0.7, 0.3];
/** The share of the way that it swings, a second. */
const SWING_RATE = 4;
/** The library's arm cuts in where it must. This one takes at least a third of a second. */
const MAX_IN_RATE = 3;

export class Boom {
  length = 0;
  /** Radians added to the pitch that the player chose. */
  swing = 0;
  readonly #session: Session;
  readonly #arm: CameraArm<EitherSpace>;

  constructor(session: Session) {
    this.#session = session;
    this.#arm = session.world.createCameraArm({ radius: CAMERA_RADIUS });
  }

  /** `back` gives the way from `origin` to the camera at a pitch. With `jump` it does not ease. */
  follow(origin: Vector3, back: (pitch: number) => Vector3, pitch: number, jump: boolean): void {
    const room = (at: number) => this.#room(origin, back(at));
    const enough = Math.min(ROOM_ENOUGH, back(pitch).length());
    const cramp = (free: number) => Math.max(0, enough - free) + 2 * Math.max(0, SHORTEST - free);
    const cost = (at: number) =>
      Math.abs(at - pitch) +
      CHANGE_COST * Math.abs(at - pitch - this.swing) +
      CRAMP_COST * cramp(room(at));
    const costs = [pitch, ...PITCHES].map((at) => ({ at, cost: cost(at) }));
    const best = costs.reduce((a, b) => (b.cost < a.cost ? b : a)).at;
    this.swing = jump ? best - pitch : MathUtils.damp(this.swing, best - pitch, SWING_RATE, DT);

    if (jump) this.#arm.reset();
    const way = back(pitch + this.swing);
    const reach = toVector3(this.#arm.update(origin, way, DT)).distanceTo(origin);
    const least = jump ? 0 : this.length - MAX_IN_RATE * way.length() * DT;
    this.length = Math.max(SHORTEST, least, reach);
  }

  #room(position: Vector3, way: Vector3): number {
    const { world, player } = this.#session;
    const radius = Math.min(CAMERA_RADIUS, 0.8 * player.character.settings.radius);
    const hits = world.castAll({ type: 'sphere', position, radius }, way);
    const wall = hits.find(({ role, startedInside }) => role === 'solid' && !startedInside);
    return wall?.distance ?? way.length();
  }
}
