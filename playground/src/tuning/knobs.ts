/** What can be tuned: each row of the library's table of settings, and three things beside them. */
import { describeSettings, type SettingInfo, type Settings } from 'amble';
import { MathUtils } from 'three';

import { snakeCase } from '../sim/scene-file.js';

/** As people see it: an angle is in degrees, and bits are a plain number. */
export type Value = number | boolean | string;

export interface Knob extends Omit<SettingInfo, 'name' | 'defaultValue'> {
  /** As in C, and in the address. */
  name: string;
  setting?: keyof Settings;
}

/** All the layers that the levels use. */
export const FULL_MASK = 7;

/** Rounded, so that an angle that was whole in degrees is so again. */
const degrees = (radians: number) => Number(MathUtils.radToDeg(radians).toPrecision(12));

function knobOf({ name, ...info }: SettingInfo): Knob {
  const shown = (limit: number) => (info.unit === 'angle' ? Math.round(degrees(limit)) : limit);
  const max = info.type === 'bits' ? Number.MAX_SAFE_INTEGER : shown(info.max);
  const range = { min: shown(info.min), max, sliderMax: shown(info.sliderMax) };
  return { ...info, ...range, name: snakeCase(name), setting: name };
}

const extra = (name: string, type: Knob['type'], min: number, max: number, help: string): Knob => ({
  ...{ name, type, min, max, help, sliderMax: max, group: 'Body', choices: [] },
  unit: type === 'real' ? 'angle' : 'other',
});

export const KNOBS = [
  ...describeSettings().map(knobOf),
  extra('mask', 'bits', 0, FULL_MASK, 'The layers that it meets. Things that move are on 2.'),
  extra('up_tilt', 'real', -180, 180, 'Tilts up from +Y towards +X.'),
  extra('side_turn', 'real', 0, 90, "Turns a box's sides about up, in 3D."),
];

export function toValue({ unit }: Knob, setting: Settings[keyof Settings]): Value {
  if (typeof setting === 'bigint') return Number(setting);
  return unit === 'angle' ? degrees(Number(setting)) : setting;
}

export function toSetting({ type, unit }: Knob, value: Value): Settings[keyof Settings] {
  if (type === 'bits') return BigInt(value);
  return (unit === 'angle' ? MathUtils.degToRad(Number(value)) : value) as Settings[keyof Settings];
}

export type Range = Pick<Knob, 'type' | 'min' | 'max' | 'choices'>;

function describeRange({ min, max }: Range): string {
  const least = min > 0 && min < 1e-100 ? 'above 0' : `from ${min}`;
  return max > 1e100 ? `${least} up` : `${least} to ${max > 1e6 ? max.toExponential() : max}`;
}

/** Reads what was typed, exactly, or says what is wrong with it. */
export function parse(range: Range, text: string): Value {
  if (range.type === 'flag' || range.type === 'choice') {
    const choices = range.type === 'flag' ? ['true', 'false'] : range.choices;
    if (!choices.includes(text)) throw new Error(`it must be one of: ${choices.join(', ')}`);
    return range.type === 'flag' ? text === 'true' : text;
  }
  const value = text.trim() === '' ? NaN : Number(text);
  if (Number.isNaN(value)) throw new Error(`"${text}" is not a number such as 9.81`);
  if (range.type !== 'real' && !Number.isInteger(value)) throw new Error('it must be whole');
  if (value < range.min || value > range.max) throw new Error(`it must be ${describeRange(range)}`);
  return value;
}
