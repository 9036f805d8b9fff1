/** Crates to push. The library says how far one gives way; a cast then stops it at what is there. */
import type { Session } from '../sim/session.js';
import { vector } from '../sim/space.js';
import { COLOUR, MOVING_LAYER, slab } from './kit.js';
import type { Label, Prop } from './level.js';

/** A crate's cast is this much smaller than the crate, so that it clears the ground. */
const CLEARANCE = 0.01;
const YARD = { west: -27, east: -14, north: 4, south: 13 };
const [KERB_WIDTH, KERB_HEIGHT] = [0.3, 0.12];

const CRATES = [
  { mass: 20, half: 0.4, x: -17 },
  { mass: 80, half: 0.55, x: -20 },
  { mass: 400, half: 0.75, x: -23.5 },
].map(({ mass, half, x }) => ({ name: `${mass} kg crate`, mass, half, home: [x, half, 7] }));

/** Low enough to walk over, and high enough to keep the crates in. */
function kerb(): Prop[] {
  const { west, east, north, south } = YARD;
  const rail = (x: number, z: number, toX: number, toZ: number) =>
    slab([x, -0.1, z], [toX, KERB_HEIGHT, toZ], COLOUR.slate);
  return [
    ...[north - KERB_WIDTH, south].map((z) =>
      rail(west - KERB_WIDTH, z, east + KERB_WIDTH, z + KERB_WIDTH),
    ),
    ...[west - KERB_WIDTH, east].map((x) => rail(x, north, x + KERB_WIDTH, south)),
  ];
}

export const crateYard = (): Prop[] => [
  ...kerb(),
  ...CRATES.map(({ name, mass, half, home }): Prop => ({
    name,
    shape: 'box',
    half: [half, half, half],
    position: home,
    mass,
    layer: MOVING_LAYER,
    look: { colour: COLOUR.wood, finish: 'planks' },
  })),
];

export const crateLabels = (): Label[] => [
  { text: 'crates: 20, 80 and 400 kg', position: [-20, 2.2, 7] },
];

/** Slides each pushed crate along the ground, an axis at a time, as far as there is room. */
export function slideCrates(session: Session): void {
  for (const { name, half } of CRATES) {
    const { pushed, pose, collider } = session.body(name);
    if (!pushed) continue;
    const position = { z: 0, ...pose.position };
    const inner = half - CLEARANCE;
    const box = { type: 'box', half: vector([inner, inner, inner]), position } as const;
    for (const axis of ['x', 'z'] as const) {
      const [sign, length] = [Math.sign(pushed[axis]), Math.abs(pushed[axis])];
      if (length === 0) continue;
      const reach = { ...vector([]), [axis]: sign * (length + CLEARANCE) };
      const hit = session.world.cast(box, reach, { ignore: [collider] });
      position[axis] += sign * (hit ? Math.max(0, hit.distance - CLEARANCE) : length);
    }
    session.edit({ collider: name, pose: { position: [position.x, position.y, position.z] } });
  }
}
