/** Writes src/planar/twins.h, which copies between each amble2_ struct and its amble_ twin, field
 * by field of the same name. It holds the functions that src/planar calls, and those that they do. */
import type { Api, Field } from './headers.js';

type Direction = 'flatten' | 'embed';

/** The fields that are not simply copied, as the callers deal with them. */
const LEFT_TO_CALLER: Record<string, string[] | undefined> = {
  character_def: ['top_down', 'up', 'side'],
  collider_def: ['pose', 'scale'],
  hit: ['normal'],
  move_result: ['turn'],
};

function copy(api: Api, direction: Direction, from: Field, to: Field, use: (twin: string) => void) {
  const [source, target] = [`from->${from.name}`, `to->${to.name}`];
  const [flat, whole] = direction === 'flatten' ? [to, from] : [from, to];
  if (flat.type === whole.type && flat.type.endsWith(']'))
    return `memcpy(${target}, ${source}, sizeof ${target});`;
  if (flat.type === whole.type || flat.type === 'const void *') return `${target} = ${source};`;
  if (flat.type === 'amble2_vec' && whole.type === 'amble_vec3')
    return `${target} = ${direction}(${source});`;
  if (flat.type === 'amble2_surface') return `${target} = ${direction}_surface(&${source});`;
  const twin = whole.type.replace('amble_', '');
  if (flat.type !== `amble2_${twin}` || !api.structs.some(({ name }) => name === flat.type))
    throw new Error(`${flat.name} is ${flat.type} in 2D, which is no twin of ${whole.type}`);
  use(twin);
  return `${direction}_${twin}(&${source}, &${target});`;
}

function converter(api: Api, direction: Direction, twin: string, use: (twin: string) => void) {
  const [whole, flat] = [`amble_${twin}`, `amble2_${twin}`];
  const [fromType, toType] = direction === 'flatten' ? [whole, flat] : [flat, whole];
  const left = LEFT_TO_CALLER[twin] ?? [];
  const fieldsOf = (type: string) =>
    (api.structs.find(({ name }) => name === type)?.fields ?? []).filter(
      ({ name }) => name !== 'size' && !left.includes(name),
    );
  const named = (type: string, name: string) => {
    const field = fieldsOf(type).find((each) => each.name === name);
    if (field) return field;
    throw new Error(`${type} lacks ${name}: add it, or list it in tools/generator/planar.ts`);
  };
  const names = new Set([...fieldsOf(toType), ...fieldsOf(fromType)].map(({ name }) => name));
  const lines = [...names].map((name) =>
    copy(api, direction, named(fromType, name), named(toType, name), use),
  );
  return `${left.length > 0 ? `/* All but: ${left.join(', ')}. */` : ''}
static inline void ${direction}_${twin}(const ${fromType} *from, ${toType} *to) {
${lines.join('\n')}
}`;
}

/** `callers` is the text of the other files of src/planar. */
export function twinsSource(api: Api, callers: string): string {
  const written = new Map<string, string>();
  const write = (direction: Direction, twin: string): void => {
    const source = converter(api, direction, twin, (inner) => write(direction, inner));
    written.set(`${direction}_${twin}`, source);
  };
  for (const { name } of api.structs.filter((each) => each.name.startsWith('amble2_'))) {
    const twin = name.replace('amble2_', '');
    for (const direction of ['flatten', 'embed'] as const) {
      // Only a call that is a statement: the helpers written by hand return their results.
      const called = new RegExp(`(^ +|\\) )${direction}_${twin}\\(`, 'm');
      if (called.test(callers)) write(direction, twin);
    }
  }
  return `/* Written by \`make generate\`, from the public headers. Do not edit it. */
#ifndef AM_PLANAR_TWINS_H
#define AM_PLANAR_TWINS_H

#include <amble/amble.h>
#include <string.h>

#include "planar/embed.h"

${[...written.values()].join('\n\n')}

#endif
`;
}
