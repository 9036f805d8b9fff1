/** The crowd's two solid sights: a throng that presses through a doorway, and a stack to ride. */
import { MathUtils } from 'three';

import type { Actor, Spawn } from '../sim/actor.js';
import { vector } from '../sim/space.js';
import { COLOUR, range, slab } from './kit.js';
import type { Label, Prop } from './level.js';

const PEN = { west: -19, east: -3, north: 13, south: 22 };
export const DOOR = { x: -11, z: 17.5, halfWidth: 0.8 };
export const THRONG = 48;
/** The throng turns back this often, and each of it looks up this often. */
const [TIDE_TICKS, GLANCE_TICKS] = [900, 12];

const STACK = { count: 3, radius: 0.6, height: 1.2, speed: 2.5 };
/** The stack waits at the pier, walks to the top of the steps, and comes back. */
const [PIER_Z, WAIT_TICKS, WAY_TICKS] = [24, 300, 660];
const PIER_STEPS = 15;
const PIER_TOP = STACK.count * STACK.height;
export const PIER = vector([2.5, PIER_TOP + 0.01, PIER_Z]);

/** Whether a place is taken by the pen or the pier. */
export const isTaken = (x: number, z: number) =>
  x > PEN.west - 1 && x < 11 && z > PEN.north - 1 && z < PIER_Z + 3;

export function companyProps(): Prop[] {
  const { west, east, north, south } = PEN;
  const fence = (x: number, z: number, toX: number, toZ: number) =>
    slab([x - 0.15, 0, z - 0.15], [toX + 0.15, 0.9, toZ + 0.15], COLOUR.slate);
  const wall = (from: number, to: number, foot: number) =>
    slab([DOOR.x - 0.2, foot, from], [DOOR.x + 0.2, 2.8, to], COLOUR.coral);
  const [left, right] = [DOOR.z - DOOR.halfWidth, DOOR.z + DOOR.halfWidth];
  return [
    ...[north, south].map((z) => fence(west, z, east, z)),
    ...[west, east].map((x) => fence(x, north + 0.3, x, south - 0.3)),
    ...[wall(north, left, 0), wall(left, right, 2.3), wall(right, south, 0)],
    { name: 'pier', ...slab([0.7, 0, PIER_Z - 1.5], [4, PIER_TOP, PIER_Z + 1.5], COLOUR.stone) },
    ...range(PIER_STEPS - 1).map((step) => {
      const [x, top] = [4 + 0.4 * step, PIER_TOP * (1 - (step + 1) / PIER_STEPS)];
      return slab([x, 0, PIER_Z - 1.5], [x + 0.4, top, PIER_Z + 1.5], COLOUR.blue);
    }),
  ];
}

export const COMPANY_LABELS: Label[] = [
  { text: 'doorway', position: [DOOR.x, 3.4, DOOR.z] },
  { text: 'step on to ride', position: [0, PIER_TOP + 2.3, PIER_Z] },
];

/** The throng, and then the stack from the bottom up. */
export function company(): Spawn[] {
  const { radius, height, speed } = STACK;
  const throng = range(THRONG).map((index) => ({
    position: vector([PEN.east - 1 - (index % 6), 0.01, PEN.north + 1 + Math.floor(index / 6)]),
    settings: { solid: true, pushable: true, walkSpeed: 2.5 + (index % 5) / 5 },
  }));
  const stack = range(STACK.count).map((index): Spawn => ({
    position: vector([0, 0.01 + (height + 0.01) * index, PIER_Z]),
    settings: {
      solid: true,
      standable: true,
      shape: 'box',
      radius,
      height,
      walkSpeed: speed,
      mass: 400,
    },
  }));
  return [...throng, ...stack];
}

/** It slows down over the last metre. Short numbers keep a recording small. */
function headFor(actor: Actor, x: number, z: number): void {
  const { position } = actor.character;
  const way = [x - position.x, 0, z - (position.z ?? 0)];
  const length = Math.max(1, Math.hypot(...way));
  actor.steer({ wish: vector(way.map((part) => Math.round((100 * part) / length) / 100)) });
}

/** `actors` are those of `company`. */
export function steerCompany(actors: Actor[], tick: number): void {
  const side = Math.floor(tick / TIDE_TICKS) % 2 ? 1 : -1;
  actors.slice(0, THRONG).forEach((actor, index) => {
    if ((tick + index) % GLANCE_TICKS !== 0) return;
    const { x, z = 0 } = actor.character.position;
    const past = side * (x - DOOR.x);
    if (past > 0.3)
      headFor(actor, DOOR.x + side * (2.5 + (index % 6)), PEN.north + 1 + Math.floor(index / 6));
    else if (Math.abs(z - DOOR.z) < DOOR.halfWidth) headFor(actor, DOOR.x + 2 * side, DOOR.z);
    else headFor(actor, DOOR.x - side * MathUtils.clamp(-past / 2, 0.6, 1), DOOR.z);
  });
  const bearer = actors[THRONG];
  const phase = tick % (WAIT_TICKS + 2 * WAY_TICKS);
  const outward = phase >= WAIT_TICKS && phase < WAIT_TICKS + WAY_TICKS;
  if (bearer) headFor(bearer, 0, outward ? 0 : PIER_Z);
}
