/** The panel's settings as C. */
import { defaultSettings, type Settings, type Vec3 } from 'amble';

import { snakeCase } from '../sim/scene-file.js';
import { directionsOf, FULL_MASK, settingsOf, type Knobs } from './knobs.js';

const CONSTANT_PREFIXES: Partial<Record<keyof Settings, string>> = {
  shape: 'BODY',
  solver: 'SOLVER',
  stepping: 'STEPPING',
  slopes: 'SLOPES',
  whenStuck: 'STUCK',
  mode: 'MODE',
};

function literal(name: keyof Settings, value: Settings[keyof Settings]): string {
  const prefix = CONSTANT_PREFIXES[name];
  if (prefix) return `AMBLE_${prefix}_${String(value).toUpperCase()}`;
  return typeof value === 'number' && value > 2 ** 53 ? value.toExponential() : String(value);
}

/** A function that returns a character's def. It sets only what differs from the defaults. */
export function cSource(knobs: Knobs, dimensions: 2 | 3): string {
  const [prefix, header, vector] =
    dimensions === 2 ? ['amble2', 'planar', 'amble2_vec'] : ['amble', 'amble', 'amble_vec3'];
  const direction = ({ x, y, z }: Vec3) =>
    `(${vector}){${[x, y, z].slice(0, dimensions).join(', ')}}`;
  const [settings, defaults] = [settingsOf(knobs), defaultSettings()];
  const lines = (Object.keys(defaults) as (keyof Settings)[])
    .filter((name) => settings[name] !== defaults[name])
    .map((name) =>
      name === 'maxSlope'
        ? `def.settings.max_slope = ${knobs.maxSlope} * (AMBLE_PI / 180);`
        : `def.settings.${snakeCase(name)} = ${literal(name, settings[name])};`,
    );
  const { up, side } = directionsOf(knobs);
  if (knobs.upTilt !== 0) lines.push(`def.up = ${direction(up)};`);
  if (knobs.sideTurn !== 0) lines.push(`def.side = ${direction(side)};`);
  if (knobs.mask !== FULL_MASK) lines.push(`def.filter.mask = ${knobs.mask};`);
  const body = [
    `${prefix}_character_def def = ${prefix}_character_defaults();`,
    ...lines,
    'return def;',
  ];
  return `#include <amble/${header}.h>

${prefix}_character_def tuned_character(void) {
${body.map((line) => `    ${line}\n`).join('')}}
`;
}
