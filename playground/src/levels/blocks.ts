/** A block world to dig and build in. */
import { PlaneGeometry } from 'three';

import type { CellMaterial, Fill, Numbers } from '../sim/scene.js';
import { vector } from '../sim/space.js';
import { COLOUR, hills, meshOf, randomNumbers, range, span } from './kit.js';
import type { Level, Prop } from './level.js';

const [GRASS, SOIL, SAND, SEA, WATER, WOOD, LEAVES, BRICK, SLAB] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/** On the wall at -X, +X, -Z and +Z. */
const LADDERS = [10, 11, 12, 13] as const;
const LADDER_BOXES = [
  { min: [0, 0, 0.15], max: [0.15, 1, 0.85] },
  { min: [0.85, 0, 0.15], max: [1, 1, 0.85] },
  { min: [0.15, 0, 0], max: [0.85, 1, 0.15] },
  { min: [0.15, 0, 0.85], max: [0.85, 1, 1] },
];
const HALF_WIDTH = 40;
const SEA_LEVEL = 4;
const CAMP_LEVEL = 7;

const MATERIALS: CellMaterial[] = [
  { material: SEA, role: 'water' },
  { material: WATER, role: 'water' },
  { material: SLAB, boxes: [{ min: [0, 0, 0], max: [1, 0.5, 1] }] },
  ...LADDER_BOXES.map((box, wall): CellMaterial => ({
    material: LADDERS[0] + wall,
    role: 'ladder',
    boxes: [box],
  })),
];

const PALETTE = {
  [GRASS]: [COLOUR.green, COLOUR.soil] as const,
  [SOIL]: COLOUR.soil,
  [SAND]: COLOUR.sand,
  [SEA]: COLOUR.water,
  [WATER]: COLOUR.water,
  [WOOD]: COLOUR.wood,
  [LEAVES]: 0x55a65a,
  [BRICK]: 0xd9826a,
  [SLAB]: COLOUR.stone,
  ...Object.fromEntries(LADDERS.map((ladder) => [ladder, COLOUR.yellow])),
};

const fill = (min: Numbers, max: Numbers, material: number): Fill => ({ min, max, material });

const noise = hills(11);

/** The top cell of a column: an island, with level ground in the middle. */
function topAt(x: number, z: number): number {
  const out = Math.hypot(x, z);
  const wild = 8.5 + 5 * noise(x / 26, z / 26) - 14 * (out / HALF_WIDTH) ** 4;
  const share = Math.min(1, Math.max(0, (out - 9) / 9));
  return Math.max(-1, Math.round(CAMP_LEVEL + share * (wild - CAMP_LEVEL)));
}

function column(x: number, z: number): Fill[] {
  const top = topAt(x, z);
  if (top < 0) return [];
  if (top <= SEA_LEVEL) return [fill([x, 0, z], [x, top, z], SAND)];
  return [fill([x, 0, z], [x, top - 1, z], SOIL), fill([x, top, z], [x, top, z], GRASS)];
}

function tree(x: number, z: number): Fill[] {
  const y = topAt(x, z) + 1;
  if (y <= SEA_LEVEL + 1 || Math.hypot(x, z) < 12) return [];
  return [
    fill([x - 2, y + 3, z - 2], [x + 2, y + 4, z + 2], LEAVES),
    fill([x - 1, y + 5, z - 1], [x + 1, y + 5, z + 1], LEAVES),
    fill([x, y, z], [x, y + 3, z], WOOD),
  ];
}

function hut(): Fill[] {
  const y = CAMP_LEVEL + 1;
  return [
    fill([2, y, -8], [7, y + 3, -4], BRICK),
    fill([3, y, -7], [6, y + 2, -5], 0),
    fill([3, y, -4], [4, y + 1, -4], 0),
    fill([2, y + 1, -6], [2, y + 1, -6], 0),
    fill([2, y + 3, -8], [7, y + 3, -4], WOOD),
    fill([2, y + 4, -8], [7, y + 4, -8], SLAB),
    fill([2, y, -3], [5, y, -3], SLAB),
    fill([3, y, -3], [4, y, -3], 0),
    fill([6, y, -3], [6, y + 3, -3], LADDERS[2]),
  ];
}

function pond(): Fill[] {
  const y = CAMP_LEVEL;
  return [fill([-7, y - 3, -6], [-1, y, 0], SAND), fill([-6, y - 2, -5], [-2, y, -1], WATER)];
}

/** The sea goes on past the grid. */
function openSea(): Prop[] {
  const [near, far, surface] = [HALF_WIDTH, 700, SEA_LEVEL + 1];
  const sides = [
    [-far, -far, far, -near],
    [-far, near, far, far],
    [-far, -near, -near, near],
    [near, -near, far, near],
  ] as const;
  const water = sides.map(([west, north, east, south]): Prop => {
    const box = span([west, 0, north], [east, surface, south]);
    const top = new PlaneGeometry(east - west, south - north).rotateX(-Math.PI / 2);
    const shape = meshOf(top.translate(0, surface / 2, 0).toNonIndexed());
    return { ...box, role: 'water', look: { colour: COLOUR.water, finish: 'water', shape } };
  });
  const look = { colour: COLOUR.deep, finish: 'plain' } as const;
  return [...water, { name: 'sea bed', shape: 'plane', normal: [0, 1, 0], look }];
}

export function blocks(): Level {
  const random = randomNumbers(2);
  const indices = range(2 * HALF_WIDTH).map((index) => index - HALF_WIDTH);
  const anywhere = () => Math.floor((2 * random() - 1) * (HALF_WIDTH - 4));
  const kinds = { brick: BRICK, wood: WOOD, slabs: SLAB, ladders: LADDERS, water: WATER };
  const stock = Object.entries(kinds).map(([name, each]) => ({ name, materials: [each].flat() }));
  const cells = [
    fill([-HALF_WIDTH, 0, -HALF_WIDTH], [HALF_WIDTH - 1, SEA_LEVEL, HALF_WIDTH - 1], SEA),
    ...indices.flatMap((z) => indices.flatMap((x) => column(x, z))),
    ...range(40).flatMap(() => tree(anywhere(), anywhere())),
    ...hut(),
    ...pond(),
  ];
  return {
    title: 'Blocks',
    hint: 'Dig, and build with bricks, slabs, ladders and water. The body is a box that steps up whole blocks.',
    dimensions: 3,
    props: [
      {
        name: 'blocks',
        shape: 'voxels',
        cell: 1,
        fill: cells,
        materials: MATERIALS,
        look: { palette: PALETTE },
      },
      ...openSea(),
    ],
    start: { position: vector([0.5, CAMP_LEVEL + 1.01, 6.5]) },
    preset: 'blocky',
    settings: { eyeSmoothing: 0.12 },
    view: { distance: 0, pitch: -0.1 },
    bottom: -20,
    building: { grid: 'blocks', stock, sea: SEA },
  };
}
