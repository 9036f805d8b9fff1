/** Small parts for building levels. */
import { Euler, MathUtils, Quaternion, type BufferGeometry } from 'three';
import { SimplexNoise } from 'three/addons/math/SimplexNoise.js';

import type { Leg, Numbers, SolidShape } from '../sim/scene.js';
import type { Prop } from './level.js';

export const COLOUR = {
  ground: 0xe9dfcc,
  stone: 0xf7f4ee,
  slate: 0x7189ad,
  blue: 0x5aa2ec,
  teal: 0x35b5a2,
  green: 0x88c85c,
  pine: 0x3f9460,
  yellow: 0xf5bf42,
  coral: 0xe9655b,
  pink: 0xf08fb4,
  violet: 0x9480d8,
  wood: 0xc98f58,
  sand: 0xe8d5a2,
  soil: 0xb0805a,
  rock: 0xaab0ba,
  water: 0x22b4dc,
  deep: 0x277cad,
};

const NEEDLES = [COLOUR.pine, 0x58a85c, 0x2f8468];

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

export const rock = (random: () => number, size: number): Prop => ({
  shape: 'hull',
  points: rockPoints(random, [size, 0.7 * size, size]),
  look: { colour: COLOUR.rock, finish: 'plain' },
});

/** A tree whose foot is at the origin. */
export function pine(height: number): Prop[] {
  const trunk = { shape: 'cylinder', radius: height / 26, height: height * 0.7 } as const;
  const tiers = range(3).map((tier) => ({
    shape: 'cone' as const,
    radius: height * (0.25 - 0.055 * tier),
    height: height * (0.4 - 0.04 * tier),
    position: [0, height * (0.5 + 0.17 * tier), 0],
  }));
  const colour = NEEDLES[Math.floor(97 * height) % NEEDLES.length];
  return [
    { ...trunk, position: [0, height * 0.15, 0], look: { colour: COLOUR.wood, finish: 'plain' } },
    { shape: 'compound', children: tiers, look: { colour, finish: 'plain' } },
  ];
}

export function meshOf(geometry: BufferGeometry): SolidShape {
  const corners = geometry.getAttribute('position');
  return {
    shape: 'mesh',
    vertices: range(corners.count).map((at) => [
      corners.getX(at),
      corners.getY(at),
      corners.getZ(at),
    ]),
    triangles: range(corners.count / 3).map((at) => [3 * at, 3 * at + 1, 3 * at + 2]),
  };
}

export const shifted = (props: Prop[], offset: Numbers): Prop[] =>
  props.map((prop) => ({
    ...prop,
    position: offset.map((shift, axis) => shift + (prop.position?.[axis] ?? 0)),
  }));
