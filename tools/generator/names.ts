/** C's names, as other languages spell them. */
import type { Enum } from './headers.js';

/** amble_walk_result becomes walkResult, and amble2_walk_result becomes walkResult2D. */
export const camelCase = (name: string) =>
  name
    .replace(/^amble2_(.*)/, (_, rest: string) => `${rest}2D`)
    .replace(/^amble_/, '')
    .replace(/_(.)/g, (_, first: string) => first.toUpperCase());

export const pascalCase = (name: string) =>
  camelCase(name).replace(/^./, (first) => first.toUpperCase());

/** An enum's members in lower case, without the words that all of them start with. */
export function shortMembers({ members }: Enum): Enum['members'] {
  const words = members.map((member) => member.name.toLowerCase().split('_'));
  const prefix = words[0]?.findIndex((word, at) => words.some((other) => other[at] !== word));
  return members.map((member, at) => ({
    ...member,
    name: words[at]?.slice(prefix).join('_') ?? '',
  }));
}
