import { MathUtils, PerspectiveCamera, Quaternion, Vector3 } from 'three';

import type { Session } from '../sim/session.js';
import type { Point } from '../sim/space.js';

const MAX_PITCH = 1.54;
const [MIN_DISTANCE, USUAL_DISTANCE, MAX_DISTANCE] = [1.5, 7, 60];
/** The camera is a ball of this radius, wider than its near plane, so it never sees into a wall. */
const CAMERA_RADIUS = 0.2;
const NEAR = 0.08;
/** The share of the way to its heading that the avatar turns in a tick. */
const TURN_RATE = 0.22;
/** Seen from the side, the camera is this share of its distance above the player. */
const SIDE_LIFT = 0.16;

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
  #before: { feet: Vector3; eye: Vector3; frame: Quaternion };
  #after: { feet: Vector3; eye: Vector3; frame: Quaternion };

  constructor(session: Session) {
    const { distance = USUAL_DISTANCE, pitch = -0.25 } = session.level.view ?? {};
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
    this.yaw += character.turn;
    const up = toVector3(character.up).normalize();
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
    camera.position.copy(this.eye);
    camera.quaternion.copy(this.frame);
    if (this.planar) {
      camera.rotateX(-SIDE_LIFT).translateZ(this.distance);
    } else {
      camera.rotateY(this.yaw).rotateX(this.pitch);
      if (!this.firstPerson) camera.translateZ(this.#roomBehind());
    }
    const fov = this.firstPerson && !this.planar ? 72 : 55;
    Object.assign(camera, { fov, aspect, near: NEAR, far: 1.1 * sight });
    camera.updateProjectionMatrix();
  }

  #roomBehind(): number {
    const back = new Vector3(0, 0, this.distance).applyQuaternion(this.camera.quaternion);
    const ball = { type: 'sphere', position: this.eye, radius: CAMERA_RADIUS } as const;
    const hit = this.#session.world.cast(ball, back);
    return hit && !hit.startedInside ? hit.distance : this.distance;
  }

  #sample(frame: Quaternion) {
    const { position, eye, up } = this.#session.player.character;
    const oldUp = new Vector3(0, 1, 0).applyQuaternion(frame);
    const turn = new Quaternion().setFromUnitVectors(oldUp, toVector3(up).normalize());
    return {
      feet: toVector3(position),
      eye: toVector3(eye),
      frame: turn.multiply(frame).normalize(),
    };
  }
}
