/** The player's settings as the panel edits them. */
import { World, type Settings } from 'amble';

import { radians } from '../levels/kit.js';
import type { Tuning } from '../sim/actor.js';

/** Angles are in degrees and bits are plain numbers. */
export type Knobs = Omit<Settings, 'layer'> &
  Record<'layer' | 'mask' | 'upTilt' | 'sideTurn', number>;

type Range = [min: number, max: number, step: number];

/** The choices, a slider's range, or null for a tick box or a plain number. */
export type Widget<Value> = [Value] extends [string] ? Value[] : Range | null;

/** Every knob must be here, so a new setting cannot be left out of the panel. */
export const WIDGETS: { [Name in keyof Knobs]: [folder: string, Widget<Knobs[Name]>] } = {
  mode: ['Methods', ['walk', 'fly', 'noclip']],
  solver: ['Methods', ['swept', 'discrete']],
  stepping: ['Methods', ['lift', 'two_capsule']],
  slopes: ['Methods', ['plan', 'surface', 'project']],
  whenStuck: ['Methods', ['push_out', 'hold', 'ghost']],
  shape: ['Body', ['capsule', 'box']],
  radius: ['Body', [0.05, 1.5, 0.01]],
  height: ['Body', [0.2, 4, 0.01]],
  crouchHeight: ['Body', [0.2, 4, 0.01]],
  eyeHeight: ['Body', [0, 4, 0.01]],
  eyeSmoothing: ['Body', [0, 0.5, 0.01]],
  skin: ['Body', [0.001, 0.1, 0.001]],
  mass: ['Body', [1, 500, 1]],
  upTilt: ['Body', [-180, 180, 1]],
  sideTurn: ['Body', [0, 90, 1]],
  maxSlope: ['Ground and walls', [0, 89, 1]],
  stepHeight: ['Ground and walls', [0, 1.5, 0.01]],
  snapDistance: ['Ground and walls', [0, 1.5, 0.01]],
  groundProbe: ['Ground and walls', [0, 0.2, 0.005]],
  maxSlides: ['Ground and walls', [1, 12, 1]],
  ledgeGuard: ['Ground and walls', null],
  solid: ['Ground and walls', null],
  layer: ['Ground and walls', [0, 7, 1]],
  mask: ['Ground and walls', [0, 7, 1]],
  walkSpeed: ['Walking', [0, 40, 0.1]],
  crouchSpeed: ['Walking', [0, 20, 0.1]],
  climbSpeed: ['Walking', [0, 20, 0.1]],
  accelGround: ['Walking', [0, 200, 1]],
  accelAir: ['Walking', [0, 200, 1]],
  gravity: ['Jumping', [0, 80, 0.1]],
  jumpSpeed: ['Jumping', [0, 30, 0.1]],
  maxFallSpeed: ['Jumping', [1, 120, 1]],
  coyoteTime: ['Jumping', [0, 0.5, 0.01]],
  jumpBuffer: ['Jumping', [0, 0.5, 0.01]],
  swimSpeed: ['Swimming and flying', [0, 20, 0.1]],
  swimAccel: ['Swimming and flying', [0, 100, 1]],
  buoyancy: ['Swimming and flying', [0, 100, 1]],
  waterDrag: ['Swimming and flying', [0, 20, 0.1]],
  swimEnter: ['Swimming and flying', [0, 1, 0.01]],
  swimExit: ['Swimming and flying', [0, 1, 0.01]],
  flySpeed: ['Swimming and flying', [0, 60, 0.1]],
  flyAccel: ['Swimming and flying', null],
};

/** All the bits that the panel shows, which are all that the levels use. */
export const FULL_MASK = 7;

export const knobsOf = (settings: Settings): Knobs => ({
  ...settings,
  maxSlope: settings.maxSlope / radians(1),
  layer: Number(settings.layer),
  mask: FULL_MASK,
  upTilt: 0,
  sideTurn: 0,
});

export function settingsOf(knobs: Knobs): Settings {
  const own = Object.entries(knobs).filter(
    ([name]) => !['mask', 'upTilt', 'sideTurn'].includes(name),
  );
  const plain = Object.fromEntries(own) as Omit<Settings, 'layer'>;
  return { ...plain, maxSlope: radians(knobs.maxSlope), layer: BigInt(knobs.layer) };
}

export function directionsOf({ upTilt, sideTurn }: Knobs) {
  const [tilt, turn] = [radians(upTilt), radians(sideTurn)];
  return {
    up: { x: Math.sin(tilt), y: Math.cos(tilt), z: 0 },
    side: { x: Math.cos(turn), y: 0, z: Math.sin(turn) },
  };
}

/** The change that one knob makes. Throws the library's error if it would refuse the settings. */
export function changeOf(knobs: Knobs, name: keyof Knobs): Tuning {
  if (name === 'mask') return { mask: knobs.mask };
  if (name === 'upTilt') return { up: directionsOf(knobs).up };
  if (name === 'sideTurn') return { side: directionsOf(knobs).side };
  const settings = settingsOf(knobs);
  const trial = new World();
  try {
    trial.addCharacter(settings);
  } finally {
    trial.dispose();
  }
  return { settings: { [name]: settings[name] } };
}
