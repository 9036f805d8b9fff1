/** Writes a session as a scene file. */
import type { Vec3 } from 'amble';

import type { Actor, Stretch, Traits } from './actor.js';
import type { Body } from './body.js';
import type { Session } from './session.js';

export const snakeCase = (name: string) =>
  name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** JSON, but with the sign of a zero kept, and no long integers, which a reader may refuse. */
function json(value: unknown): string {
  if (Object.is(value, -0)) return '-0.0';
  if (typeof value === 'number' && Math.abs(value) > 2 ** 53) return value.toExponential();
  if (typeof value === 'bigint') return `"${value}"`;
  if (Array.isArray(value)) return `[${value.map(json).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const given = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return `{${given.map(([key, entry]) => `${JSON.stringify(key)}:${json(entry)}`).join(',')}}`;
}

const collider = ({ prop, motion }: Body) => ({
  ...prop,
  look: undefined,
  cycle: undefined,
  motion: prop.cycle && motion,
});

function character({ spawn, script }: Actor, index: number, dimensions: number) {
  const numbers = (point?: Vec3) => point && [point.x, point.y, point.z].slice(0, dimensions);
  const traits = ({ settings = {}, mask, up, side }: Traits) => {
    const named = Object.entries(settings).map(([name, value]): [string, unknown] => [
      name === 'maxSlope' ? 'max_slope_radians' : snakeCase(name),
      value,
    ]);
    return { ...Object.fromEntries(named), mask, up: numbers(up), side: numbers(side) };
  };
  const segment = ({ ticks, intent: { wish, ...buttons }, change = {} }: Stretch) => {
    const set = traits(change);
    return {
      ticks,
      set: Object.values(set).some((value) => value !== undefined) ? set : undefined,
      teleport: numbers(change.teleport),
      launch: numbers(change.launch),
      facing: numbers(change.facing),
      wish: numbers(wish),
      ...Object.fromEntries(Object.entries(buttons).filter(([, held]) => held)),
    };
  };
  return {
    name: index === 0 ? 'player' : `walker ${index}`,
    position: numbers(spawn.position),
    ...traits(spawn),
    script: script.map(segment),
  };
}

/** What has been played so far, as a file that `amble run` replays to the same bits. */
export function sceneFile({ level, bodies, actors, edits }: Session): string {
  const list = (items: unknown[]) => `[${items.map((item) => `\n    ${json(item)}`).join(',')}]`;
  return `{
  "format": 1,
  "about": ${json(`Played in the Amble playground: ${level.title}`)},
  "dimensions": ${level.dimensions},
  "colliders": ${list(bodies.map(collider))},
  "characters": ${list(actors.map((actor, index) => character(actor, index, level.dimensions)))},
  "edits": ${list(edits)}
}
`;
}
