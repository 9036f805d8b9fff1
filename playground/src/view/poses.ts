/** How the figure holds itself, from what the walker reports. */
import type { Character } from 'amble';
import { MathUtils } from 'three';

import { isGliding } from '../levels/glider.js';
import { DT } from '../sim/session.js';
import { toVector3, type EitherSpace } from '../sim/space.js';

/** Radians. `lean`, `hip`, `shoulder` and `elbow` swing forward, `knee` back, and `spread` outward. */
const STANDING = {
  /** How far the hips are lowered, in metres. */
  sink: 0,
  lean: 0,
  /** Of the whole body about its hips, head first. */
  tip: 0,
  /** How far the wing is open, from 0 to 1. */
  wing: 0,
  spread: 0.12,
  leftHip: 0,
  rightHip: 0,
  leftKnee: 0,
  rightKnee: 0,
  leftShoulder: 0,
  rightShoulder: 0,
  elbow: 0.2,
};

export type Pose = typeof STANDING;

const JOINTS = Object.keys(STANDING) as (keyof Pose)[];

const hips = (leftHip: number, rightHip = leftHip) => ({ leftHip, rightHip });
const knees = (leftKnee: number, rightKnee = leftKnee) => ({ leftKnee, rightKnee });
const shoulders = (leftShoulder: number, rightShoulder = leftShoulder) => ({
  leftShoulder,
  rightShoulder,
});

/** Each takes the phase of its cycle, in radians, and the effort, from 0 at rest to 1 at a run. */
const POSES = {
  run: (phase: number, effort: number) => {
    const [swing, lift] = [effort * Math.sin(phase), Math.cos(phase)];
    return {
      sink: 0.07 * effort * Math.abs(swing),
      lean: 0.25 * effort,
      ...hips(0.2 * effort + 0.85 * swing, 0.2 * effort - 0.85 * swing),
      ...knees(effort * (0.9 + 0.8 * lift), effort * (0.9 - 0.8 * lift)),
      ...shoulders(-swing, swing),
      elbow: 0.2 + 1.2 * effort,
    };
  },
  crouch: (phase: number, effort: number) => {
    const swing = 0.6 * effort * Math.sin(phase);
    return {
      sink: 0.52,
      lean: 1.05,
      ...hips(1.45 + swing, 1.45 - swing),
      ...knees(2.45),
      ...shoulders(1.1),
      elbow: 1.2,
    };
  },
  jump: () => ({
    ...hips(1.3, -0.3),
    ...knees(1.6, 0.5),
    ...shoulders(-0.7, 2.7),
    spread: 0.3,
    elbow: 0.4,
  }),
  fall: () => ({
    ...hips(0.6, 0.1),
    ...knees(0.6, 0.9),
    ...shoulders(0.4),
    spread: 1.7,
    elbow: 0.5,
  }),
  dash: () => ({
    tip: 0.75,
    lean: 0.25,
    sink: 0.1,
    ...hips(1.3, -0.4),
    ...knees(1.7, 0.3),
    ...shoulders(-1.2),
    spread: 0.35,
    elbow: 0,
  }),
  mantle: () => ({
    lean: 0.75,
    ...hips(1.9, 0.2),
    ...knees(2, 0.6),
    ...shoulders(1.7),
    spread: 0.3,
    elbow: 0.3,
  }),
  wallSlide: () => ({
    lean: -0.1,
    ...hips(1.1, 0.4),
    ...knees(1.7, 0.9),
    ...shoulders(2.7, 1),
    elbow: 0.6,
  }),
  glide: () => ({
    tip: 0.45,
    wing: 1,
    ...hips(-0.1),
    ...knees(0.3, 0.7),
    ...shoulders(3),
    spread: -0.25,
    elbow: 0,
  }),
  climb: (phase: number) => {
    const reach = 0.5 * Math.sin(2 * phase);
    return {
      ...hips(0.9 + reach, 0.9 - reach),
      ...knees(1.2 + reach, 1.2 - reach),
      ...shoulders(2.3 - reach, 2.3 + reach),
      elbow: 0.5,
    };
  },
  swim: (phase: number, effort: number) => {
    const [stroke, kick] = [Math.sin(phase), 0.35 * Math.sin(2 * phase)];
    return {
      sink: -0.35 * effort,
      tip: 1.5 * effort,
      ...hips(kick, -kick),
      ...knees(0.4),
      ...shoulders(1.4 + stroke),
      spread: 0.8 + 0.5 * Math.cos(phase),
    };
  },
  fly: (_: number, effort: number) => ({
    tip: 0.9 * effort,
    ...knees(0.2, 0.7),
    ...shoulders(-0.2),
    spread: 0.5,
  }),
} satisfies Record<string, (phase: number, effort: number) => Partial<Pose>>;

export type Act = keyof typeof POSES;

/** Metres in a cycle of two steps, and the speed of a full run. */
const [CYCLE_LENGTH, RUNNING_SPEED] = [3.4, 6];
/** Radians a second, of one who treads water. */
const TREADING = 3;
/** The share of the way to its pose that a joint goes, a second. */
const BLEND_RATE = 22;
/** How far into a crouch it gives on landing, for each metre a second. */
const LANDING_GIVE = 0.04;

function actOf(character: Character<EitherSpace>, rise: number): Act {
  if (character.settings.mode !== 'walk') return 'fly';
  if (character.mantling) return 'mantle';
  if (character.dashing) return 'dash';
  if (character.wallSliding) return 'wallSlide';
  if (character.climbing) return 'climb';
  if (character.swimming) return 'swim';
  if (character.crouching) return 'crouch';
  if (character.grounded) return 'run';
  if (isGliding(character)) return 'glide';
  return rise > 0 ? 'jump' : 'fall';
}

export function blend(from: Pose, to: Pose, share: number): Pose {
  const mixed = JOINTS.map((joint) => [joint, MathUtils.lerp(from[joint], to[joint], share)]);
  return Object.fromEntries(mixed) as Pose;
}

/** Moves from pose to pose, a tick at a time. */
export class Animator {
  act: Act = 'run';
  #phase = 0;
  #before = STANDING;
  #after = STANDING;

  afterTick(character: Character<EitherSpace>): void {
    const [velocity, up] = [toVector3(character.velocity), toVector3(character.up).normalize()];
    this.act = actOf(character, velocity.dot(up));
    const speed = (this.act === 'climb' ? velocity : velocity.projectOnPlane(up)).length();
    const rate = (2 * Math.PI * speed) / CYCLE_LENGTH;
    this.#phase += DT * (this.act === 'swim' ? TREADING + rate / 2 : rate);
    const pose = POSES[this.act](this.#phase, Math.min(1, speed / RUNNING_SPEED));
    this.#before = this.#after;
    this.#after = blend(this.#before, { ...STANDING, ...pose }, 1 - Math.exp(-BLEND_RATE * DT));
    if (character.landed && this.act === 'run') {
      this.#after = blend(
        this.#after,
        { ...STANDING, ...POSES.crouch(0, 0) },
        Math.min(0.7, LANDING_GIVE * character.landingSpeed),
      );
    }
  }

  at(between: number): Pose {
    return blend(this.#before, this.#after, between);
  }
}
