/** The tuning as C. */
import { defaultSettings, type Settings, type Vec3 } from 'amble';

import type { Traits } from '../sim/actor.js';
import { FULL_MASK, KNOBS, toValue, type Knob } from './knobs.js';

/** The constants of a choice start with its name, but for these. */
const PREFIXES: Partial<Record<string, string>> = { shape: 'body', when_stuck: 'stuck' };

function literal(knob: Knob, setting: Settings[keyof Settings]): string {
  const value = toValue(knob, setting);
  const { type, unit, name } = knob;
  if (type === 'choice') return `amble_${PREFIXES[name] ?? name}_${String(value)}`.toUpperCase();
  if (unit === 'angle') return `${Number(value)} * (AMBLE_PI / 180)`;
  return typeof value === 'number' && value > 2 ** 53 ? value.toExponential() : String(value);
}

/** A function that returns a character's def. It sets only what differs from the defaults. */
export function cSource(
  { settings, mask, up, side }: Traits & { settings: Settings },
  dimensions: 2 | 3,
): string {
  const [prefix, header, vector] =
    dimensions === 2 ? ['amble2', 'planar', 'amble2_vec'] : ['amble', 'amble', 'amble_vec3'];
  const direction = ({ x, y, z }: Vec3) =>
    `(${vector}){${[x, y, z].slice(0, dimensions).join(', ')}}`;
  const defaults = defaultSettings();
  const lines = KNOBS.flatMap((knob) =>
    knob.setting && settings[knob.setting] !== defaults[knob.setting]
      ? `def.settings.${knob.name} = ${literal(knob, settings[knob.setting])};`
      : [],
  );
  if (up && up.y !== 1) lines.push(`def.up = ${direction(up)};`);
  if (side && side.x !== 1) lines.push(`def.side = ${direction(side)};`);
  if (mask !== FULL_MASK) lines.push(`def.filter.mask = ${mask};`);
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
