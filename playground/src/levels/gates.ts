/** The start, checkpoints and goal of a race: each is a sensor, with a flag beside it. */
import type { Numbers, SolidShape } from '../sim/scene.js';
import { vector } from '../sim/space.js';
import { COLOUR } from './kit.js';
import type { Gate, Prop } from './level.js';

const POLE = 3;
/** High enough that no jump clears it. */
const GATE_HEIGHT = 12;

interface Place {
  /** On the ground. */
  at: Numbers;
  /** Half the size of the sensor along X and Z. */
  half?: [number, number];
  ahead?: Numbers;
}

function flag(x: number, z: number): SolidShape {
  const foot = -GATE_HEIGHT / 2;
  const cloth = [-0.02, 0.02].flatMap((side) => [
    [0, 0, side],
    [0, -0.8, side],
    [1.2, -0.4, side],
  ]);
  return {
    shape: 'compound',
    children: [
      { shape: 'cylinder', radius: 0.05, height: POLE, position: [x, foot + POLE / 2, z] },
      { shape: 'hull', points: cloth, position: [x, foot + POLE, z] },
    ],
  };
}

export function gates(places: Place[]): { props: Prop[]; gates: Gate[] } {
  const names = places
    .map((_, index) => `checkpoint ${index}`)
    .with(0, 'start')
    .with(-1, 'goal');
  const props = places.map(({ at, half: [x, z] = [0.2, 0.7] }, index): Prop => {
    const name = names[index];
    const colour = { start: COLOUR.stone, goal: COLOUR.pink }[name ?? ''] ?? COLOUR.teal;
    return {
      name,
      shape: 'box',
      half: [x, GATE_HEIGHT / 2, z].slice(0, at.length),
      position: at.with(1, (at[1] ?? 0) + GATE_HEIGHT / 2),
      role: 'sensor',
      look: { colour, finish: 'glow', shape: flag(0.2 - x, 0.2 - z) },
    };
  });
  const starts = places.map(({ at, ahead }, index) => ({
    sensor: names[index] ?? '',
    start: { position: vector(at.with(1, (at[1] ?? 0) + 0.01)), ahead: ahead && vector(ahead) },
  }));
  return { props, gates: starts };
}
