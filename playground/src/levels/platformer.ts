/** A platformer, through the 2D API. */
import type { CellMaterial, Fill } from '../sim/scene.js';
import { vector } from '../sim/space.js';
import { COLOUR, MOVING_LAYER, range, shuttle, slab, span } from './kit.js';
import type { Level, Prop } from './level.js';

const MAP = String.raw`
#                                                                              #
#                       H""""                                                  #
#                       H####   ---                                            #
#                       H####                                                  #
#                       H####   ---                                            #
#             ---       H####                                                  #
#                       H####   ---                                            #
#          /""""\       H                                                      #
#        /"######"\     H       ---                                            #
#"""""""""#########"""""""""""""""""~~~~~~~~~""          ""          """"""""""#
####################################~~~~~~~~~##          ##          ###########
#####################################~~~~~~~###          ##          ###########
#######################################~~~#####          ##          ###########
###############################################          ##          ###########
###############################################          ##          ###########
###############################################          ##          ###########`;

const TILES: (Omit<CellMaterial, 'material'> & { sign: string; colour: number })[] = [
  { sign: '#', colour: 0xb08968 },
  { sign: '"', colour: COLOUR.green },
  {
    sign: '/',
    colour: COLOUR.green,
    hull: [
      [0, 0],
      [1, 0],
      [1, 1],
    ],
  },
  {
    sign: '\\',
    colour: COLOUR.green,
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
  { sign: 'H', colour: COLOUR.yellow, role: 'ladder', boxes: [{ min: [0.8, 0], max: [1, 1] }] },
  { sign: '~', colour: COLOUR.water, role: 'water' },
];

/** The top of the ground where the player starts is at y = 0. */
const TOP_ROW = 9;

function tileMap(): Prop {
  const fill = MAP.split('\n').flatMap((line, row) =>
    range(line.length).flatMap((x): Fill[] => {
      const material = 1 + TILES.findIndex(({ sign }) => sign === line[x]);
      const at = [x, TOP_ROW - row];
      return material ? [{ min: at, max: at, material }] : [];
    }),
  );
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

export function platformer(): Level {
  const bridge = range(11).map((step) => [59 + step, -1.2 * Math.sin((Math.PI * step) / 10)]);
  return {
    title: 'Platformer',
    hint: 'The same walker in a plane: slopes, one-way shelves, a ladder, water and a ferry.',
    dimensions: 2,
    props: [
      tileMap(),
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
        look: { colour: COLOUR.wood, plain: true },
      },
      {
        name: 'boulder',
        shape: 'circle',
        radius: 1.6,
        position: [72, -0.5],
        look: { colour: COLOUR.coral, plain: true },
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
    player: { position: vector([6, 0.01]), settings: { jumpSpeed: 11, accelAir: 24 } },
    view: { distance: 18 },
    bottom: -14,
  };
}
