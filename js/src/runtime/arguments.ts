/** Checks for what JavaScript would otherwise coerce in silence on its way into C. */
import { invalid } from './error.js';

function shown(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : 'an object';
}

export const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null;

export function notANumber(value: unknown, name: string): never {
  throw invalid(name, `must be a number, not ${shown(value)}`);
}

export function integer(value: number, min: number, max: number, name: string): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalid(name, `must be a whole number from ${min} to ${max}, not ${shown(value)}`);
}

/** 64 bits. A negative number extends its sign, so that `~4` is every layer but one. */
export function bits(value: number | bigint, name: string): bigint {
  if (Number.isSafeInteger(value)) return BigInt(value);
  if (typeof value === 'bigint' && value >= -(2n ** 63n) && value < 2n ** 64n) return value;
  throw invalid(name, `must be a whole number or a bigint of 64 bits, not ${shown(value)}`);
}

export const notAnObject = (name: string, keys: readonly string[]) =>
  invalid(name, `must be an object with ${keys.join(', ')}`);

export function notOneOf(name: string, value: unknown, known: readonly string[]): Error {
  return invalid(name, `must be one of ${known.map(shown).join(', ')}, not ${shown(value)}`);
}

export function enumeration<Name extends string>(values: Record<Name, number>) {
  const byName = new Map(Object.entries<number>(values));
  const byValue = new Map([...byName].map(([name, value]) => [value, name]));
  return {
    name: (value: number) => byValue.get(value) as Name,
    value(name: Name, field: string): number {
      const value = byName.get(name);
      if (value === undefined) throw notOneOf(field, name, [...byName.keys()]);
      return value;
    },
  };
}

function notAnOption(stranger: string, known: readonly string[]): Error {
  const loose = (key: string) => key.replaceAll('_', '').toLowerCase();
  const meant = known.find((key) => loose(key) === loose(stranger));
  const hint = meant ? `did you mean ${meant}?` : `the options are ${known.join(', ')}`;
  return invalid(stranger, `is not an option here; ${hint}`);
}

/** Refuses a misspelt option, which would otherwise leave the default in place. Makes no garbage. */
export function onlyKnown(options: object, known: readonly string[], name = 'options'): void {
  if (!isObject(options)) throw notAnObject(name, known);
  for (const key in options) if (!known.includes(key)) throw notAnOption(key, known);
}

/** The options of each `type` of a thing, `type` itself among them. */
export type Variants<Options extends { type: string }> = Record<Options['type'], readonly string[]>;

export function onlyKnownOfType<Options extends { type: string }>(
  options: Options,
  variants: Variants<Options>,
  name: string,
): void {
  if (!isObject(options)) throw invalid(name, 'must be an object with a type');
  const type: Options['type'] = options.type;
  if (!Object.hasOwn(variants, type)) throw notOneOf('type', type, Object.keys(variants));
  onlyKnown(options, variants[type]);
}

export function requireArray<List extends ArrayLike<unknown>>(
  list: List | undefined,
  name: string,
) {
  if (isObject(list) && typeof list.length === 'number') return list;
  throw invalid(name, 'must be an array');
}

export function requireFunction(callback: unknown, name: string): void {
  if (typeof callback !== 'function') throw invalid(name, 'must be a function');
}

/** Refuses an array that C would read past the end of, or only in part. */
export function requireLength(array: ArrayLike<unknown>, length: number, name: string): void {
  if (requireArray(array, name).length !== length) {
    throw invalid(name, `must have ${length} entries, not ${array.length}`);
  }
}

/** The length of an array for which C has room. */
export function atMost(array: ArrayLike<unknown>, room: number, name: string): number {
  if (requireArray(array, name).length <= room) return array.length;
  throw invalid(name, `must have at most ${room} entries, not ${array.length}`);
}
