/** Small parts for building levels. */
import { Euler, MathUtils, Quaternion } from 'three';
import { SimplexNoise } from 'three/addons/math/SimplexNoise.js';

import type { Leg, Numbers } from '../sim/scene.js';
import type { Prop } from './level.js';

export const COLOUR = {
  ground: 0xd9d3c3,
  stone: 0xeee9df,
  slate: 0x5d7290,
  blue: 0x4f93d9,
  teal: 0x35b5a2,
  green: 0x7cbd5e,
  pine: 0x3f9460,
  yellow: 0xf5bf42,
  coral: 0xe9655b,
  violet: 0x9480d8,
  wood: 0xbd8250,
  sand: 0xe8d5a2,
  water: 0x2aa9d2,
};

/** Things that move are on a layer of their own, for trying masks. */
export const MOVING_LAYER = 2;

export const radians = MathUtils.degToRad;

export const range = (length: number) => Array.from({ length }, (_, index) => index);

/** A rotation from degrees about X, Y and Z. */
export const turned = (x: number, y: number, z = 0): Numbers =>
  new Quaternion().setFromEuler(new Euler(radians(x), radians(y), radians(z), 'YXZ')).toArray();

/** The box between two corners. */
export function span(min: Numbers, max: Numbers) {
  return {
    shape: 'box' as const,
    half: min.map((low, axis) => ((max[axis] ?? low) - low) / 2),
    position: min.map((low, axis) => ((max[axis] ?? low) + low) / 2),
  };
}

export const slab = (min: Numbers, max: Numbers, colour: number): Prop => ({
  ...span(min, max),
  look: { colour },
});

/** There and back again, with a rest at each end. */
export function shuttle(there: Leg, rest: number): Leg[] {
  const reverse = (numbers: Numbers) => numbers.map((value) => 0 - value);
  const { ticks, velocity, spin } = there;
  const back = {
    ticks,
    velocity: velocity && reverse(velocity),
    spin: typeof spin === 'number' ? -spin : spin && reverse(spin),
  };
  return [{ ticks: rest }, there, { ticks: rest }, back];
}

/** Numbers from 0 to 1, the same on each visit. */
export function randomNumbers(seed: number): () => number {
  let state = seed;
  return () => MathUtils.seededRandom(state++ * 7919);
}

/** Smooth hills, from -1 to 1. */
export function hills(seed: number): (x: number, z: number) => number {
  const noise = new SimplexNoise({ random: randomNumbers(seed) });
  return (x, z) => 0.8 * noise.noise(x, z) + 0.2 * noise.noise(2.7 * x + 9, 2.7 * z);
}

/** Points scattered on an ellipsoid, for a hull. */
export function rockPoints(random: () => number, radii: Numbers): Numbers[] {
  return range(22).map(() => {
    const direction = radii.map(() => random() - 0.5);
    return direction.map((part, axis) => (part / Math.hypot(...direction)) * (radii[axis] ?? 0));
  });
}

/** A tree whose foot is at the origin. */
export function pine(height: number): Prop[] {
  const trunk = { shape: 'cylinder', radius: height / 22, height: height * 0.8 } as const;
  const crown = { shape: 'cone', radius: height / 4, height: height * 0.6 } as const;
  return [
    { ...trunk, position: [0, height * 0.2, 0], look: { colour: COLOUR.wood, plain: true } },
    { ...crown, position: [0, height * 0.75, 0], look: { colour: COLOUR.pine, plain: true } },
  ];
}

export const shifted = (props: Prop[], offset: Numbers): Prop[] =>
  props.map((prop) => ({
    ...prop,
    position: offset.map((shift, axis) => shift + (prop.position?.[axis] ?? 0)),
  }));
