/** A platformer, through the 2D API. */
import type { CellMaterial, Fill } from '../sim/scene.js';
import { vector } from '../sim/space.js';
import { coins, collectCoins } from './coins.js';
import { gates } from './gates.js';
import {
  COLOUR,
  MOVING_LAYER,
  pine,
  randomNumbers,
  range,
  shifted,
  shuttle,
  slab,
  span,
} from './kit.js';
import type { Level, Prop } from './level.js';

/** An `o` is a coin, and a `*` one in water. The last row goes on down, and the first and last columns go on outward. */
const MAP = String.raw`
                          o                                                                          ""   """"""
                        H""""    o                                                                   ##   ######
                        H####   ---                                                                  ##   ######
                        H####                                                             o          ## o ######
               o        H####   ---                                           o                      ##   ######
              ---       H####                                                  """""""               ##   ######
"                       H####   ---                                            #######               ##   ######
#          /""""\    o  H####                                           o      #######                    ######
#     o  /"######"\     H####   ---                o   o                       #######                    ######
#""""""""##########""""""####"""""""~~~~~~~~~""          ""     o    """"""""""#######          """"""""""######
####################################~~~~~~~~~##          ##          #################          ################
#####################################~~~~~~~###          ##          #################          ################
#######################################~*~#####          ##          #################          ################
###############################################          ##          #################          ################`.split(
  '\n',
);

const TURF = [COLOUR.green, COLOUR.soil] as const;

const TILES: (Omit<CellMaterial, 'material'> & { sign: string; colour: number | typeof TURF })[] = [
  { sign: '#', colour: COLOUR.soil },
  { sign: '"', colour: TURF },
  {
    sign: '/',
    colour: TURF,
    hull: [
      [0, 0],
      [1, 0],
      [1, 1],
    ],
  },
  {
    sign: '\\',
    colour: TURF,
    hull: [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
  },
  {
    sign: '-',
    colour: COLOUR.stone,
    role: 'one_way',
    one_way: [0, 1],
    boxes: [{ min: [0, 0.8], max: [1, 1] }],
  },
  { sign: 'H', colour: COLOUR.yellow, role: 'ladder', boxes: [{ min: [0.1, 0], max: [1, 1] }] },
  { sign: '~', colour: COLOUR.water, role: 'water' },
];

/** The top of the ground where the player starts is at y = 0. */
const TOP_ROW = 9;
const [WIDTH, MARGIN] = [112, 20];
const GATES = gates([
  { at: [6.5, 0] },
  { at: [45.7, 0] },
  { at: [57.7, 0] },
  { at: [81, 4] },
  { at: [99.5, 0] },
  { at: [109.5, 9] },
]);

const SIGNS = MAP.flatMap((line, row) =>
  range(line.length).map((x) => ({
    sign: line[x]?.replace('*', '~'),
    coin: /[o*]/.test(line[x] ?? ''),
    x,
    y: TOP_ROW - row,
  })),
);

function tileMap(): Prop {
  const fill = SIGNS.flatMap(({ sign, x, y }): Fill[] => {
    const material = 1 + TILES.findIndex((tile) => tile.sign === sign);
    const min = [x === 0 ? -MARGIN : x, y === TOP_ROW + 1 - MAP.length ? y - MARGIN : y];
    return material ? [{ min, max: [x === WIDTH - 1 ? x + MARGIN : x, y], material }] : [];
  });
  const materials = TILES.map(({ role, one_way, boxes, hull }, index) => ({
    material: index + 1,
    role,
    one_way,
    boxes,
    hull,
  }));
  const palette = Object.fromEntries(TILES.map(({ colour }, index) => [index + 1, colour]));
  return { name: 'tiles', shape: 'tiles', cell: 1, fill, materials, look: { palette } };
}

/** Rows of wooded hills, further and further back. */
function backdrop(): Prop[] {
  const random = randomNumbers(3);
  return [0x7cc07a, 0x6fb596, 0x7fb0c4].flatMap((colour, row) =>
    range(9).flatMap((index) => {
      const [width, depth] = [(11 + 6 * random()) * (1 + row), 8 + 4 * row];
      const [x, z] = [40 + (index - 4 + 0.6 * random()) * 17 * (1 + row), -22 - 42 * row];
      const top = -3 + 3 * row + (3 + 5 * row) * random();
      const radii = [width, 30, depth];
      const hill: Prop = {
        shape: 'ellipsoid',
        radii,
        position: [x, top - 30, z],
        look: { colour, finish: 'plain' },
      };
      const trees = [-2.5, 0, 2].flatMap((aside) =>
        shifted(pine(3 + 2 * random()), [x + aside, top - 0.5, z]),
      );
      return row === 0 ? [hill, ...trees] : [hill];
    }),
  );
}

export function platformer(): Level {
  const bridge = range(11).map((step) => [59 + step, -1.2 * Math.sin((Math.PI * step) / 10)]);
  return {
    title: 'Platformer',
    hint: 'Race to the pink flag: the same walker in a plane, on the platformer preset.',
    dimensions: 2,
    props: [
      tileMap(),
      ...GATES.props,
      slab([-4, 3], [-2, 22], COLOUR.slate),
      slab([113, 9], [115, 22], COLOUR.slate),
      ...coins(SIGNS.filter(({ coin }) => coin).map(({ x, y }) => [x + 0.5, y + 0.7])),
      ...range(3).map((step) =>
        slab([20 + 0.6 * step, 0.25 * step], [23.4 - 0.6 * step, 0.25 * (step + 1)], COLOUR.blue),
      ),
      {
        name: 'ferry',
        ...span([47, -0.4], [50, 0]),
        layer: MOVING_LAYER,
        cycle: shuttle({ ticks: 140, velocity: [3, 0] }, 45),
        look: { colour: COLOUR.yellow },
      },
      {
        name: 'bridge',
        shape: 'chain',
        points: bridge,
        look: { colour: COLOUR.wood, finish: 'plain' },
      },
      {
        name: 'boulder',
        shape: 'circle',
        radius: 1.6,
        position: [72, -0.5],
        look: { colour: COLOUR.rock, finish: 'plain' },
      },
      {
        name: 'crag',
        shape: 'polygon',
        points: [
          [74.5, 0],
          [79, 0],
          [79, 3],
          [77, 2.2],
        ],
        look: { colour: COLOUR.slate },
      },
      {
        name: 'paddle',
        ...span([13, 6.85], [17, 7.15]),
        layer: MOVING_LAYER,
        cycle: [{ ticks: 3600, spin: 0.5 }],
        look: { colour: COLOUR.yellow },
      },
    ],
    start: { position: vector([4, 0.01]) },
    preset: 'platformer',
    labels: [
      { text: 'jump, then dash', position: [87, 7.5] },
      { text: 'jump from wall to wall', position: [102.3, 1] },
    ],
    gates: GATES.gates,
    bottom: -9,
    backdrop: backdrop(),
    view: { distance: 23 },
    rules: collectCoins,
  };
}
