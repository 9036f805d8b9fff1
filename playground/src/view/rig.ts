import { MathUtils, PerspectiveCamera, Quaternion, Vector3 } from 'three';

import { DT, type Session } from '../sim/session.js';
import type { Point } from '../sim/space.js';

const MAX_PITCH = 1.54;
const [MIN_DISTANCE, USUAL_DISTANCE, MAX_DISTANCE] = [1.5, 7.5, 60];
/** The camera is a ball of this radius, wider than its near plane, so it never sees into a wall. */
const CAMERA_RADIUS = 0.2;
const NEAR = 0.08;
/** The share of the way to its heading that the avatar turns in a tick. */
const TURN_RATE = 0.22;
/** Seen from the side, the camera is this share of its distance above the player. */
const SIDE_LIFT = 0.16;
/** Seen from the side, the camera looks this far ahead of the player, and this far above. */
const [LOOK_AHEAD, LOOK_ABOVE] = [2.5, 1];
/** Seconds over which the camera follows a rise, looks ahead, and backs out from a wall. */
const [RISE_SECONDS, AHEAD_SECONDS, BACKING_SECONDS] = [0.12, 0.8, 0.25];
/** A longer way in one tick is a teleport, which the camera does not glide along. */
const LONGEST_GLIDE = 3;

interface Sample {
  feet: Vector3;
  eye: Vector3;
  /** What the camera turns about in the third person: the eye, with its rises softened. */
  pivot: Vector3;
  frame: Quaternion;
}

const shareOf = (seconds: number, elapsed = DT) => 1 - Math.exp(-elapsed / seconds);

export const toVector3 = ({ x, y, z = 0 }: Point) => new Vector3(x, y, z);

/** The camera: first person, third person or from the side, under any up. */
export class Rig {
  readonly camera = new PerspectiveCamera();
  readonly planar: boolean;
  /** Where the player is drawn, between two ticks. */
  readonly feet = new Vector3();
  readonly eye = new Vector3();
  /** Takes +Y to the player's up, with no twist from one tick to the next. */
  readonly frame = new Quaternion();
  readonly facing = new Vector3(0, 0, -1);
  firstPerson: boolean;
  yaw = 0;
  pitch: number;
  distance: number;
  readonly #session: Session;
  #before: Sample;
  #after: Sample;
  #ahead = LOOK_AHEAD;
  /** How far a wall has pushed the camera in, and the time at which that was so. */
  #squeeze = { length: 0, at: 0 };

  constructor(session: Session) {
    const { distance = USUAL_DISTANCE, pitch = -0.22 } = session.level.view ?? {};
    this.#session = session;
    this.planar = session.level.dimensions === 2;
    this.firstPerson = distance === 0;
    this.distance = distance || USUAL_DISTANCE;
    this.pitch = pitch;
    if (this.planar) this.facing.set(1, 0, 0);
    this.#before = this.#after = this.#sample(new Quaternion());
  }

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = MathUtils.clamp(this.pitch + pitch, -MAX_PITCH, MAX_PITCH);
  }

  zoom(factor: number): void {
    this.distance = MathUtils.clamp(this.distance * factor, MIN_DISTANCE, MAX_DISTANCE);
  }

  /** A direction of the world from one of the view: right, up and forward. */
  toWorld(right: number, up: number, forward: number, pitched: boolean): Vector3 {
    if (this.planar) return new Vector3(right, up, 0).applyQuaternion(this.#after.frame);
    const direction = new Vector3(right, 0, -forward);
    if (pitched) direction.applyAxisAngle(new Vector3(1, 0, 0), this.pitch);
    direction.applyAxisAngle(new Vector3(0, 1, 0), this.yaw).y += up;
    return direction.applyQuaternion(this.#after.frame);
  }

  /** Takes in the tick that has just run. */
  afterTick(): void {
    const { character, command } = this.#session.player;
    this.#before = this.#after;
    this.#after = this.#sample(this.#before.frame);
    if (this.#after.feet.distanceTo(this.#before.feet) > LONGEST_GLIDE) this.#before = this.#after;
    this.yaw += character.turn;
    const up = toVector3(character.up).normalize();
    const { pivot } = this.#after;
    const lag = this.#before.pivot.clone().sub(pivot).dot(up);
    pivot.addScaledVector(up, lag * (1 - shareOf(RISE_SECONDS)));
    if (this.planar) {
      this.#ahead += shareOf(AHEAD_SECONDS) * (LOOK_AHEAD * this.facing.x - this.#ahead);
      pivot.x = this.#after.eye.x + this.#ahead;
    }
    const wish = toVector3(command.wish).projectOnPlane(up);
    this.facing.applyAxisAngle(up, character.turn).projectOnPlane(up);
    if (wish.lengthSq() === 0) return;
    const angle = Math.atan2(this.facing.clone().cross(wish).dot(up), this.facing.dot(wish));
    this.facing.applyAxisAngle(up, TURN_RATE * angle).normalize();
  }

  /** Places the camera. `between` runs from 0, the tick before the last, to 1, the last. */
  update(between: number, aspect: number, sight: number): void {
    const { camera } = this;
    this.feet.lerpVectors(this.#before.feet, this.#after.feet, between);
    this.eye.lerpVectors(this.#before.eye, this.#after.eye, between);
    this.frame.slerpQuaternions(this.#before.frame, this.#after.frame, between);
    camera.position.lerpVectors(this.#before.pivot, this.#after.pivot, between);
    camera.quaternion.copy(this.frame);
    if (this.planar) {
      camera.translateY(LOOK_ABOVE).rotateX(-SIDE_LIFT).translateZ(this.distance);
    } else {
      camera.rotateY(this.yaw).rotateX(this.pitch).translateZ(this.distance);
      if (this.firstPerson) camera.position.copy(this.eye);
      else this.#keepOutOfWalls((this.#session.tick + between) * DT);
    }
    const fov = this.planar ? 36 : this.firstPerson ? 72 : 55;
    Object.assign(camera, { fov, aspect, near: this.planar ? 1 : NEAR, far: 1.1 * sight });
    camera.updateProjectionMatrix();
  }

  /** It comes in at once, and backs out gently. */
  #keepOutOfWalls(now: number): void {
    const back = this.camera.position.clone().sub(this.eye);
    const ball = { type: 'sphere', position: this.eye, radius: CAMERA_RADIUS } as const;
    const hit = this.#session.world.cast(ball, back);
    const needed = hit && !hit.startedInside ? back.length() - hit.distance : 0;
    const { length, at } = this.#squeeze;
    const eased = length * (1 - shareOf(BACKING_SECONDS, Math.max(0, now - at)));
    this.#squeeze = { length: Math.max(needed, eased), at: now };
    back.setLength(Math.max(0, back.length() - this.#squeeze.length));
    this.camera.position.addVectors(this.eye, back);
  }

  #sample(frame: Quaternion): Sample {
    const { position, eye, up } = this.#session.player.character;
    const oldUp = new Vector3(0, 1, 0).applyQuaternion(frame);
    const turn = new Quaternion().setFromUnitVectors(oldUp, toVector3(up).normalize());
    return {
      feet: toVector3(position),
      eye: toVector3(eye),
      pivot: toVector3(eye),
      frame: turn.multiply(frame).normalize(),
    };
  }
}
