/** The land and sea round a level. */
import { MathUtils } from 'three';

import { COLOUR, hills, pine, randomNumbers, range, rock, shifted, span } from './kit.js';
import type { Prop } from './level.js';

export const SEA_LEVEL = -3;
const SEA_BED = -6;
const SEA_REACH = 700;
const CELL = 2;
/** How far the land reaches from the level's edge. */
const COAST = 30;

/** In plan, and on multiples of the land's cell. */
export interface Plot {
  west: number;
  east: number;
  north: number;
  south: number;
}

const noise = hills(7);

/** How far a point is outside a plot. */
const outside = ({ west, east, north, south }: Plot, x: number, z: number) =>
  Math.hypot(Math.max(west - x, 0, x - east), Math.max(north - z, 0, z - south));

/** A lawn at the plot's edge, then hills that are highest in the north, then a beach. */
function heightAt(plot: Plot, x: number, z: number): number {
  const out = outside(plot, x, z);
  const north = MathUtils.smoothstep(plot.north - z, -25, 10);
  const hill = (1 + 7 * north) * (0.8 + 0.7 * noise(x / 34, z / 34));
  const shore = MathUtils.smoothstep(
    out * (1.15 + 0.15 * noise(z / 25, x / 25)),
    5 + 9 * north,
    COAST,
  );
  return MathUtils.lerp(hill * MathUtils.smoothstep(out, 1, 14) - 0.06, SEA_BED - 0.1, shore);
}

export const sea = (): Prop[] => [
  {
    name: 'sea bed',
    shape: 'plane',
    normal: [0, 1, 0],
    position: [0, SEA_BED, 0],
    look: { colour: COLOUR.deep, finish: 'plain' },
  },
  {
    name: 'sea',
    ...span([-SEA_REACH, SEA_BED - 1, -SEA_REACH], [SEA_REACH, SEA_LEVEL, SEA_REACH]),
    role: 'water',
    look: { colour: COLOUR.water, finish: 'water' },
  },
];

function woods(plot: Plot): Prop[] {
  const random = randomNumbers(9);
  const between = (low: number, high: number) =>
    MathUtils.lerp(low - COAST, high + COAST, random());
  return range(330).flatMap((index) => {
    const [x, z] = [between(plot.west, plot.east), between(plot.north, plot.south)];
    const y = heightAt(plot, x, z);
    if (outside(plot, x, z) < 3 || y < (index % 4 ? SEA_LEVEL + 2 : SEA_LEVEL - 1)) return [];
    const size = random();
    return shifted(index % 4 ? pine(5 + 4 * size) : [rock(random, 1 + 1.5 * size)], [x, y, z]);
  });
}

/** `inside` gives the land's height within the plot. */
export function island(plot: Plot, inside: (x: number, z: number) => number): Prop[] {
  const samples = (low: number, high: number) =>
    range((high - low + 2 * COAST) / CELL + 1).map((index) => low - COAST + CELL * index);
  const within = (x: number, z: number) =>
    x > plot.west && x < plot.east && z > plot.north && z < plot.south;
  const heights = samples(plot.north, plot.south).map((z) =>
    samples(plot.west, plot.east).map(
      (x) => (within(x, z) ? inside(x, z) : heightAt(plot, x, z)) - SEA_LEVEL,
    ),
  );
  const land: Prop = {
    name: 'land',
    shape: 'heightfield',
    cell: CELL,
    heights,
    position: [plot.west - COAST, SEA_LEVEL, plot.north - COAST],
    look: { colour: COLOUR.green, finish: 'land' },
  };
  return [land, ...sea(), ...woods(plot)];
}
