import { MathUtils, PerspectiveCamera, Quaternion, Vector3 } from 'three';

import type { Start } from '../levels/level.js';
import { DT, type Session } from '../sim/session.js';
import { NORTH, toVector3 } from '../sim/space.js';
import { Boom, SHORTEST } from './boom.js';

const MAX_PITCH = 1.54;
const [USUAL_DISTANCE, MAX_DISTANCE] = [7.5, 60];
const NEAR = 0.08;
/** The third-person camera looks this share of the body's height below the eye. */
const BELOW_EYE = 0.15;
/** Seen from the side, the camera looks down by this many radians. */
const SIDE_TILT = 0.16;
/** Seen from the side, it looks ahead of the player and above by these shares of its distance. */
const [LOOK_AHEAD, LOOK_ABOVE] = [0.09, 0.04];
/** The share of the way by which it follows a rise, and looks ahead, a second. */
const [RISE_RATE, AHEAD_RATE] = [8, 1.25];
/** It never trails a rise or a fall by more than this share of its distance. */
const MAX_LAG = 0.15;
const [X, Y] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0)];

/** The camera's state at the end of a tick. */
interface Sample {
  eye: Vector3;
  frame: Quaternion;
  /** From the eye to what the third-person camera looks at. */
  offset: Vector3;
  length: number;
  swing: number;
}

/** The camera: first person, third person or from the side, under any up. */
export class Rig {
  readonly camera = new PerspectiveCamera();
  readonly planar: boolean;
  /** Where the player is drawn, between two ticks. */
  readonly feet = new Vector3();
  readonly eye = new Vector3();
  readonly facing = new Vector3();
  /** Takes +Y to the player's up, with no twist from one tick to the next. */
  readonly frame = new Quaternion();
  firstPerson: boolean;
  yaw = 0;
  pitch: number;
  distance: number;
  readonly #session: Session;
  readonly #boom: Boom;
  #before: Sample;
  #after: Sample;
  #lag = 0;
  #ahead = LOOK_AHEAD;

  constructor(session: Session) {
    const { distance = USUAL_DISTANCE, pitch = -0.22 } = session.level.view ?? {};
    this.#session = session;
    this.#boom = new Boom(session);
    this.planar = session.level.dimensions === 2;
    this.firstPerson = distance === 0;
    this.distance = distance || USUAL_DISTANCE;
    this.pitch = pitch;
    this.#before = this.#after = this.#arrive(session.start);
  }

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = MathUtils.clamp(this.pitch + pitch, -MAX_PITCH, MAX_PITCH);
  }

  zoom(factor: number): void {
    const least = this.planar ? USUAL_DISTANCE : SHORTEST;
    this.distance = MathUtils.clamp(this.distance * factor, least, MAX_DISTANCE);
  }

  /** A direction of the world from one of the view: right, up and forward. */
  toWorld(right: number, up: number, forward: number, pitched: boolean): Vector3 {
    if (this.planar) return new Vector3(right, up, 0).applyQuaternion(this.#after.frame);
    const direction = new Vector3(right, 0, -forward).applyAxisAngle(X, pitched ? this.pitch : 0);
    direction.applyAxisAngle(Y, this.yaw).y += up;
    return direction.applyQuaternion(this.#after.frame);
  }

  /** Takes in the tick that has just run. */
  afterTick(): void {
    const { arrival, player } = this.#session;
    this.yaw += player.character.turn;
    this.#before = arrival ? this.#arrive(arrival) : this.#after;
    this.#after = arrival
      ? this.#before
      : this.#sample(this.#frameFrom(this.#before.frame), this.#before);
  }

  /** Places the camera. `between` runs from 0, the tick before the last, to 1, the last. */
  update(between: number, aspect: number, sight: number): void {
    const { camera } = this;
    const [before, after] = [this.#before, this.#after];
    const mix = (name: 'length' | 'swing') => MathUtils.lerp(before[name], after[name], between);
    const { smoothPosition, eye, facing } = this.#session.player.character.interpolate(between);
    this.feet.copy(toVector3(smoothPosition));
    this.eye.copy(toVector3(eye));
    this.facing.copy(toVector3(facing));
    this.frame.slerpQuaternions(before.frame, after.frame, between);
    camera.position.lerpVectors(before.offset, after.offset, between).add(this.eye);
    camera.quaternion.copy(this.frame);
    if (this.planar) {
      camera.rotateX(-SIDE_TILT).translateZ(this.distance);
    } else if (this.firstPerson) {
      camera.rotateY(this.yaw).rotateX(this.pitch).position.copy(this.eye);
    } else {
      const pitch = Math.max(-Math.PI / 2, this.pitch + mix('swing'));
      camera.rotateY(this.yaw).rotateX(pitch).translateZ(mix('length'));
    }
    const fov = this.planar ? 36 : this.firstPerson ? 72 : 55;
    Object.assign(camera, { fov, aspect, near: this.planar ? 1 : NEAR, far: 1.1 * sight });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** Forgets how the camera had turned. */
  #arrive({ ahead }: Start): Sample {
    const frame = this.#frameFrom(new Quaternion());
    const { x, z } = toVector3(ahead ?? NORTH).applyQuaternion(frame.clone().invert());
    [this.yaw, this.#lag] = [Math.atan2(-x, -z), 0];
    return this.#sample(frame);
  }

  #frameFrom(old: Quaternion): Quaternion {
    const up = toVector3(this.#session.player.character.up).normalize();
    const turn = new Quaternion().setFromUnitVectors(Y.clone().applyQuaternion(old), up);
    return turn.multiply(old).normalize();
  }

  #sample(frame: Quaternion, last?: Sample): Sample {
    const { character } = this.#session.player;
    const [eye, up] = [toVector3(character.eye), Y.clone().applyQuaternion(frame)];
    const facing = toVector3(character.facing);
    const offset = up.clone().multiplyScalar(-BELOW_EYE * character.height);
    if (this.planar) {
      this.#ahead = MathUtils.damp(
        this.#ahead,
        LOOK_AHEAD * facing.dot(X.clone().applyQuaternion(frame)),
        AHEAD_RATE,
        DT,
      );
      offset.set(this.#ahead, LOOK_ABOVE, 0).multiplyScalar(this.distance).applyQuaternion(frame);
    } else {
      const back = (pitch: number) =>
        new Vector3(0, 0, this.distance)
          .applyAxisAngle(X, pitch)
          .applyAxisAngle(Y, this.yaw)
          .applyQuaternion(frame);
      this.#boom.follow(eye.clone().add(offset), back, this.pitch, !last);
    }
    const { length, swing } = this.#boom;
    const most = MAX_LAG * (this.planar ? this.distance : length - SHORTEST);
    const lag = this.#lag + (last?.eye.clone().sub(eye).dot(up) ?? 0);
    this.#lag = MathUtils.clamp(MathUtils.damp(lag, 0, RISE_RATE, DT), -most, most);
    offset.addScaledVector(up, this.#lag);
    return { eye, frame, offset, length, swing };
  }
}
