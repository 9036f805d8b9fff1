/** A race over sea stacks, on the action preset and a move of the game's own. */
import { vector } from '../sim/space.js';
import { coins, collectCoins } from './coins.js';
import { gates } from './gates.js';
import { glider } from './glider.js';
import { sea, SEA_LEVEL } from './island.js';
import { COLOUR, pine, randomNumbers, range, rockPoints, shifted, slab } from './kit.js';
import type { Label, Level, Prop } from './level.js';

const HALF_WIDTH = 4;
const [CHIMNEY_FOOT, CHIMNEY_TOP, CHIMNEY_HALF_WIDTH] = [10.4, 19.4, 1.5];
const GOAL = [10, 4, -124];

/** A deck from `south` to `north`, on a pillar that stands in the sea. */
function deck(
  south: number,
  north: number,
  top: number,
  colour: number,
  x = 0,
  half = HALF_WIDTH,
): Prop[] {
  return [
    { name: 'deck', ...slab([x - half, top - 1.2, north], [x + half, top, south], colour) },
    slab(
      [x - half + 1.5, SEA_LEVEL - 3, north + 1.5],
      [x + half - 1.5, top - 1.2, south - 1.5],
      COLOUR.stone,
    ),
  ];
}

const cliffs = (): Prop[] => [
  { name: 'ledge', ...slab([-HALF_WIDTH, 4, -33.5], [HALF_WIDTH, 6.4, -29], COLOUR.teal) },
  { name: 'cliff', ...slab([-HALF_WIDTH, 4, -44], [HALF_WIDTH, CHIMNEY_FOOT, -38], COLOUR.blue) },
];

function chimney(): Prop[] {
  const wall = (west: number, east: number, north: number, south: number, colour: number) => ({
    name: 'chimney',
    ...slab([west, CHIMNEY_FOOT, north], [east, CHIMNEY_TOP, south], colour),
  });
  return [
    wall(-HALF_WIDTH, -CHIMNEY_HALF_WIDTH, -70, -66, COLOUR.violet),
    wall(CHIMNEY_HALF_WIDTH, HALF_WIDTH, -70, -66, COLOUR.violet),
    wall(-HALF_WIDTH, HALF_WIDTH, -77, -70, COLOUR.slate),
  ];
}

/** Wooded rocks to each side, out of reach. */
function skerries(): Prop[] {
  const random = randomNumbers(4);
  return range(18).flatMap((index) => {
    const [x, z] = [(index % 2 ? -1 : 1) * (34 + 40 * random()), 10 - 11 * index];
    const [width, height] = [7 + 7 * random(), 4 + 10 * random()];
    const look = { colour: COLOUR.rock, finish: 'plain' } as const;
    const parts: Prop[] = [
      { shape: 'hull', points: rockPoints(random, [1.3 * width, height, 1.3 * width]), look },
      {
        shape: 'ellipsoid',
        radii: [0.7 * width, height + 0.5, 0.7 * width],
        look: { ...look, colour: COLOUR.green },
      },
      ...shifted(pine(5 + 3 * random()), [0, height, 0]),
    ];
    return shifted(parts, [x, SEA_LEVEL, z]);
  });
}

const GATES = gates(
  [
    [0, 4, -1],
    [0, 4, -24.5],
    [0, CHIMNEY_FOOT, -39.5],
    [0, CHIMNEY_FOOT, -60],
    [0, CHIMNEY_TOP, -72],
  ]
    .map((at) => ({ at, half: [HALF_WIDTH, 0.5] as [number, number] }))
    .concat({ at: GOAL, half: [2, 2] }),
);

const label = (text: string, y: number, z: number): Label => ({ text, position: [0, y, z] });

export function parkour(): Level {
  const [goalX = 0, goalY = 0, goalZ = 0] = GOAL;
  return {
    title: 'Parkour',
    hint: 'Race to the pink flag, on the action preset. The wing is a move that this page adds.',
    dimensions: 3,
    props: [
      ...deck(8, -6, 4, COLOUR.ground),
      ...deck(-9, -15, 4, COLOUR.ground),
      ...deck(-22, -44, 4, COLOUR.ground),
      ...cliffs(),
      ...deck(-55, -77, CHIMNEY_FOOT, COLOUR.ground),
      ...chimney(),
      ...deck(goalZ + 9, goalZ - 9, goalY, COLOUR.green, goalX, 9),
      ...[-6, 6].flatMap((side) => shifted(pine(8), [goalX + side, goalY, goalZ - 6])),
      ...GATES.props,
      ...coins([
        [0, 6.3, -7.5],
        [0, 7.5, -19],
        [0, 13.8, -51],
        [0, 16, -68],
        [1.4, 19.6, -87],
        [3.9, 15.4, -100],
      ]),
      ...sea(),
    ],
    backdrop: skerries(),
    labels: [
      label('jump', 7.3, -7.5),
      label('jump twice', 8.5, -19),
      label('jump at a ledge to pull up', 7.4, -29),
      label('jump twice, and pull up', 11.2, -38),
      label('jump twice, then dash', 14.8, -49),
      label('jump from wall to wall', 14.2, -66),
      label('hold glide in the air', 22.4, -79),
    ],
    start: { position: vector([0, 4.01, 4]) },
    preset: 'action',
    moves: [glider],
    gates: GATES.gates,
    view: { pitch: -0.3 },
    bottom: SEA_LEVEL - 0.5,
    rules: collectCoins,
  };
}
