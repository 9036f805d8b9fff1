/** An island with a station for each thing that a controller has to get right. */
import type { Session } from '../sim/session.js';
import { vector } from '../sim/space.js';
import { garden } from './garden.js';
import {
  COLOUR,
  MOVING_LAYER,
  pine,
  radians,
  range,
  shifted,
  shuttle,
  slab,
  span,
  turned,
} from './kit.js';
import type { Label, Level, Prop } from './level.js';

const SEA_LEVEL = -0.25;
const SEA_BED = -3;
const TERRACE = 2.4;
const TOWER = 6.4;
const LAUNCH_SPEED = 19;
const CRATE_LEASH = 4.5;

const label = (text: string, ...position: number[]): Label => ({ text, position });

/** Four flush boxes round the pool, in a sea that fills the pool too. */
const island = (): Prop[] => [
  {
    name: 'sea bed',
    shape: 'plane',
    normal: [0, 1, 0],
    position: [0, SEA_BED, 0],
    look: { colour: COLOUR.sand, plain: true },
  },
  {
    name: 'water',
    ...span([-500, SEA_BED, -500], [500, SEA_LEVEL, 500]),
    role: 'water',
    look: { colour: COLOUR.water },
  },
  { name: 'ground', ...slab([-30, SEA_BED, -34], [9, 0, 16], COLOUR.ground) },
  slab([9, SEA_BED, -7], [30, 0, 16], COLOUR.ground),
  slab([9, SEA_BED, -34], [30, 0, -18], COLOUR.ground),
  slab([23, SEA_BED, -18], [30, 0, -7], COLOUR.ground),
  ...range(7).map((step) =>
    slab([9, SEA_BED, -7.6 - 0.6 * step], [13, -0.25 * (step + 1), -7 - 0.6 * step], COLOUR.stone),
  ),
  ...[
    [-27, 13, 6],
    [-28, -15, 7],
    [-24, -30, 7],
    [-17, -31, 6],
    [27, -31, 7],
    [23, -32, 5.5],
    [28, -22, 6],
    [28, 14, 6],
    [8, -31, 6.5],
  ].flatMap(([x = 0, z = 0, height = 0]) => shifted(pine(height), [x, 0, z])),
];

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
    look: { colour: COLOUR.yellow },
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
    ...slab([-14, 0, 12], [-4, 0.2, 14], COLOUR.slate),
    surface_velocity: [3, 0, 0],
  },
  {
    name: 'launch pad',
    shape: 'cylinder',
    radius: 1,
    height: 0.3,
    position: [4, 0.15, -10.5],
    role: 'sensor',
    look: { colour: COLOUR.violet },
  },
];

const CRATES = [
  { mass: 20, half: 0.4, x: -16 },
  { mass: 80, half: 0.55, x: -19 },
  { mass: 400, half: 0.75, x: -22.5 },
].map(({ mass, half, x }) => ({ name: `${mass} kg crate`, mass, half, home: [x, half, 7] }));

const crates = () =>
  CRATES.map(({ name, mass, half, home }) =>
    moving(name, {
      shape: 'box',
      half: [half, half, half],
      position: home,
      mass,
      look: { colour: COLOUR.wood, plain: true },
    }),
  );

/** Crates have no physics of their own here, so one that strays is put back. */
function fetchCrates(session: Session): void {
  for (const { name, home } of CRATES) {
    const { x, y, z = 0 } = session.body(name).pose.position;
    const start = vector(home);
    if (Math.hypot(x - start.x, z - start.z) > CRATE_LEASH || Math.abs(y - start.y) > start.y) {
      session.edit({ collider: name, pose: { position: home }, teleport: true });
    }
  }
}

function launch(session: Session): void {
  const { player } = session;
  const pad = session.body('launch pad').collider;
  const { events, velocity } = player.character;
  if (events.some(({ kind, collider }) => kind === 'sensor_entered' && collider === pad)) {
    player.change({ velocity: { x: velocity.x, y: LAUNCH_SPEED, z: velocity.z ?? 0 } });
  }
}

export function course(): Level {
  const shapes = garden();
  return {
    title: 'Course',
    hint: 'Green can be walked up and red cannot, until you change the settings. Yellow moves.',
    dimensions: 3,
    props: [
      ...island(),
      ...keep(),
      ...limits(),
      ...corners(),
      ...machines(),
      ...crates(),
      ...shapes.props,
    ],
    labels: [
      ...shapes.labels,
      ...SLOPES.map((degrees, index) => label(`${degrees}°`, -8.75 - 2.5 * index, 2.6, -13)),
      ...LEDGES.map((height, index) => label(`${height} m`, -7 - 2.5 * index, 0.9, -3)),
      ...CRATES.map(({ mass, half, home: [x = 0] }) => label(`${mass} kg`, x, 2 * half + 0.5, 7)),
      label('corner', -23.5, 2.8, -10),
      label('crouch', -21, 2, -0.5),
      label('one-way', -4, 6.8, -18),
      label('ladder', 0, 7, -18.8),
      label('lift', 4.5, 7.6, -22),
      label('pool', 15, 1, -12),
      label('turntable', 16, 2.2, -25),
      label('conveyor', -9, 0.9, 13),
      label('launch pad', 4, 1, -10.5),
    ],
    player: { position: vector([0, 0.01, 1]), settings: { eyeSmoothing: 0.1 } },
    bottom: -30,
    rules(session) {
      fetchCrates(session);
      launch(session);
    },
  };
}
