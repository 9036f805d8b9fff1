/** An island with a station for each thing that a controller has to get right. */
import { ExtrudeGeometry, Path, Shape, Vector2 } from 'three';

import type { SolidShape } from '../sim/scene.js';
import type { Session } from '../sim/session.js';
import { vector } from '../sim/space.js';
import { coins, collectCoins } from './coins.js';
import { crateLabels, crateYard, slideCrates } from './crates.js';
import { garden } from './garden.js';
import { island, SEA_LEVEL, type Plot } from './island.js';
import {
  COLOUR,
  meshOf,
  MOVING_LAYER,
  radians,
  range,
  shuttle,
  slab,
  span,
  turned,
} from './kit.js';
import type { Label, Level, Prop } from './level.js';

const PLAZA: Plot = { west: -30, east: 30, north: -34, south: 16 };
const POOL: Plot = { west: 9, east: 23, north: -18, south: -7 };
const POOL_FLOOR = -2.8;
const TERRACE = 2.4;
const TOWER = 6.4;
const LAUNCH_SPEED = 19;
const LIFT_HEADROOM = 0.6;

const label = (text: string, ...position: number[]): Label => ({ text, position });

/** The plaza's outline, with the pool cut out. Drawn as boxes, it would show their seams. */
function paving(): SolidShape {
  const outline = ({ west, east, north, south }: Plot) =>
    [
      [west, north],
      [east, north],
      [east, south],
      [west, south],
    ].map(([x, z]) => new Vector2(x, z));
  const plan = new Shape(outline(PLAZA));
  plan.holes.push(new Path(outline(POOL)));
  return meshOf(
    new ExtrudeGeometry(plan, { depth: -SEA_LEVEL, bevelEnabled: false }).rotateX(radians(90)),
  );
}

function plaza(): Prop[] {
  const { west, east, north, south } = POOL;
  const flags = [
    span([PLAZA.west, SEA_LEVEL, PLAZA.north], [west, 0, PLAZA.south]),
    span([east, SEA_LEVEL, PLAZA.north], [PLAZA.east, 0, PLAZA.south]),
    span([west, SEA_LEVEL, PLAZA.north], [east, 0, north]),
    span([west, SEA_LEVEL, south], [east, 0, PLAZA.south]),
  ];
  return [
    {
      name: 'ground',
      shape: 'compound',
      children: flags,
      look: { colour: COLOUR.ground, shape: paving() },
    },
    slab([west - 1, SEA_LEVEL - 1, north - 1], [east + 1, POOL_FLOOR, south + 1], COLOUR.stone),
    {
      name: 'pool',
      ...span([west - 0.1, POOL_FLOOR - 0.1, north - 0.1], [east + 0.1, -0.22, south + 0.1]),
      role: 'water',
      look: { colour: COLOUR.water, finish: 'water' },
    },
    ...range(7).map((step) =>
      slab(
        [west, SEA_LEVEL, south - 0.6 * (step + 1)],
        [west + 4, -0.25 * (step + 1), south - 0.6 * step],
        COLOUR.stone,
      ),
    ),
  ];
}

const keep = (): Prop[] => [
  ...range(12).map((step) =>
    slab([-2, 0, -8.4 - 0.4 * step], [2, 0.2 * (step + 1), -8 - 0.4 * step], COLOUR.blue),
  ),
  { name: 'terrace', ...slab([-5, 0, -19], [5, TERRACE, -12.8], COLOUR.stone) },
  {
    shape: 'wedge',
    half: [2.4, TERRACE / 2, 1.5],
    position: [-3.5, TERRACE / 2, -10.4],
    rotation: turned(0, 90),
    look: { colour: COLOUR.teal },
  },
  { name: 'tower', ...slab([-3, 0, -25], [3, TOWER, -19], COLOUR.slate) },
  {
    name: 'ladder',
    ...span([-0.5, TERRACE, -19], [0.5, TOWER, -18.8]),
    role: 'ladder',
    look: { colour: COLOUR.wood, finish: 'plain' },
  },
  ...range(3).map((shelf) => ({
    ...slab(
      [-5, TERRACE + 1.25 * shelf + 1.2, -20],
      [-3, TERRACE + 1.25 * shelf + 1.3, -17],
      COLOUR.wood,
    ),
    one_way: [0, 1, 0],
  })),
];

const SLOPES = [20, 35, 45, 55];
const LEDGES = [0.1, 0.2, 0.3, 0.4];

const limits = (): Prop[] => [
  ...SLOPES.map((degrees, index): Prop => {
    const run = 1 / Math.tan(radians(degrees));
    return {
      name: `${degrees}° slope`,
      shape: 'wedge',
      half: [run, 1, 1.25],
      position: [-8.75 - 2.5 * index, 1, run - 13],
      rotation: turned(0, 90),
      look: { colour: degrees > 45 ? COLOUR.coral : COLOUR.green },
    };
  }),
  { name: 'landing', ...slab([-17.5, 0, -16], [-7.5, 2, -13], COLOUR.stone) },
  ...LEDGES.map((height, index) => ({
    name: `${height} m ledge`,
    ...slab(
      [-8 - 2.5 * index, 0, -4],
      [-6 - 2.5 * index, height, -2],
      height > 0.3 ? COLOUR.coral : COLOUR.green,
    ),
  })),
];

const corners = (): Prop[] => [
  ...[-1, 1].map((side): Prop => ({
    shape: 'box',
    half: [0.15, 1.1, 3.2],
    position: [-23.5 + 0.85 * side, 1.1, -9],
    rotation: turned(0, 16 * side),
    look: { colour: COLOUR.slate },
  })),
  slab([-27, 0, -2], [-21, 1.2, -1.6], COLOUR.slate),
  slab([-27, 0, 0.6], [-21, 1.2, 1], COLOUR.slate),
  slab([-27, 1.2, -2], [-21, 1.5, 1], COLOUR.stone),
];

const moving = (name: string, prop: Prop): Prop => ({
  name,
  layer: MOVING_LAYER,
  look: { colour: COLOUR.yellow },
  ...prop,
});

const machines = (): Prop[] => [
  moving('lift', {
    ...span([3.05, -0.15, -23.5], [6, 0.15, -20.5]),
    cycle: shuttle({ ticks: 150, velocity: [0, (TOWER - 0.15) / 2.5, 0] }, 75),
  }),
  moving('ferry', {
    ...span([17, -0.2, -10], [20, 0.1, -7.05]),
    cycle: shuttle({ ticks: 192, velocity: [0, 0, -2.5] }, 60),
  }),
  moving('turntable', {
    shape: 'compound',
    children: [
      { shape: 'cylinder', radius: 3.5, height: 0.25 },
      span([0.8, 0, -0.2], [3.3, 1, 0.2]),
    ],
    position: [16, 0.125, -25],
    cycle: [{ ticks: 3600, spin: [0, 0.7, 0] }],
  }),
  moving('door', {
    shape: 'compound',
    children: [span([0.05, 0.02, -0.06], [1.95, 2.55, 0.06])],
    position: [-9, 0, 5],
    cycle: shuttle({ ticks: 60, spin: [0, radians(100), 0] }, 100),
  }),
  slab([-11.5, 0, 4.8], [-9.1, 2.6, 5.2], COLOUR.stone),
  slab([-7, 0, 4.8], [-4.5, 2.6, 5.2], COLOUR.stone),
  slab([-11.5, 2.6, 4.8], [-4.5, 3.1, 5.2], COLOUR.stone),
  {
    name: 'conveyor',
    ...span([-12, 0, 11], [-3, 0.2, 13]),
    look: { colour: 0x46536b, finish: 'belt' },
    surface_velocity: [3, 0, 0],
  },
  {
    name: 'launch pad',
    shape: 'cylinder',
    radius: 1,
    height: 0.12,
    position: [4, 0.06, -10.5],
    role: 'sensor',
    look: { colour: COLOUR.violet, finish: 'glow' },
  },
];

/** Each needs a different way of getting there. */
const COINS = [
  [0, 1, -5],
  [0, TERRACE + 1, -15],
  [0, TOWER + 1, -22],
  [-4, 7.3, -18.5],
  [4, 8, -10.5],
  [-12.5, 3, -14.5],
  [-24, 0.5, -0.5],
  [-23.5, 1, -10.6],
  [-11, 4, -22.3],
  [18, -2.1, -13],
  [16, 1.3, -27.3],
  [19, 4.2, 3],
  [6.5, 1.5, -4],
  [-8, 1, 7],
];

function launch(session: Session): void {
  const { player } = session;
  if (player.entered(session.body('launch pad'))) {
    player.change({ launch: vector([0, LAUNCH_SPEED - player.character.velocity.y, 0]) });
  }
}

/** On its way down, the lift waits for one who is under it. */
function mindHeads(session: Session): void {
  const lift = session.body('lift');
  const sinking = (lift.leg?.velocity?.[1] ?? 0) < 0;
  const { volume } = session.player.character;
  const overhead = sinking && session.world.castAll(volume, vector([0, LIFT_HEADROOM, 0]));
  lift.waiting =
    overhead && overhead.some(({ collider, normal }) => collider === lift.collider && normal.y < 0);
}

export function course(): Level {
  const shapes = garden();
  return {
    title: 'Course',
    hint: 'Green can be walked up and red cannot, until you change the settings. Yellow moves.',
    dimensions: 3,
    props: [
      ...plaza(),
      ...keep(),
      ...limits(),
      ...corners(),
      ...machines(),
      ...crateYard(),
      ...shapes.props,
      ...coins(COINS),
      ...island(PLAZA, () => SEA_LEVEL - 1),
    ],
    labels: [
      ...shapes.labels,
      ...SLOPES.map((degrees, index) => label(`${degrees}°`, -8.75 - 2.5 * index, 2.6, -13)),
      ...LEDGES.map((height, index) => label(`${height} m`, -7 - 2.5 * index, 0.9, -3)),
      ...crateLabels(),
      label('door', -8, 3.6, 5),
      label('corner', -23.5, 2.8, -10),
      label('crouch', -21, 2, -0.5),
      label('one-way', -4, 6.8, -18),
      label('ladder', 0, 7, -18.8),
      label('lift', 4.5, 7.6, -22),
      label('pool', 13, 1, -15),
      label('turntable', 16, 2.2, -25),
      label('conveyor', -7.5, 0.9, 12),
      label('launch pad', 4, 1.3, -9.5),
    ],
    start: { position: vector([0, 0.01, 2]) },
    settings: { eyeSmoothing: 0.1 },
    bottom: -30,
    rules(session) {
      slideCrates(session);
      collectCoins(session);
      launch(session);
      mindHeads(session);
    },
  };
}
