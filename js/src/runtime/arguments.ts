/** Checks for what JavaScript would otherwise coerce in silence on its way into C. */
import { invalid } from './error.js';

const shown = (value: unknown) => (typeof value === 'string' ? `"${value}"` : String(value));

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

/** Refuses a misspelt option, which would otherwise leave the default in place. */
export function onlyKnown(options: object, known: readonly string[]): void {
  const stranger = Object.keys(options).find((key) => !known.includes(key));
  if (stranger === undefined) return;
  const loose = (key: string) => key.replaceAll('_', '').toLowerCase();
  const meant = known.find((key) => loose(key) === loose(stranger));
  const hint = meant ? `did you mean ${meant}?` : `the options are ${known.join(', ')}`;
  throw invalid(stranger, `is not an option here; ${hint}`);
}

/** Refuses an array that C would read past the end of, or only in part. */
export function requireLength(array: ArrayLike<unknown>, length: number, name: string): void {
  if (array.length !== length) {
    throw invalid(name, `must have ${length} entries, not ${array.length}`);
  }
}
