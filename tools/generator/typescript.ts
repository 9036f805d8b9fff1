/** Writes the low-level TypeScript for the C API. Pointers are typed by what they point to, so a
 * change in a header that the package does not follow is a compile error. */
import type { Api, Enum, Field, Prototype, Struct } from './headers.js';
import { camelCase, pascalCase, shortMembers } from './names.js';
import { mapType, type Mapping } from './typescript-types.js';

const quoted = (name: string) => `'${camelCase(name)}'`;

function enumSource(known: Enum): string {
  const members = shortMembers(known);
  const names = members.map(({ name }) => `'${name}'`);
  const entries = members.map(({ name, value }) => `'${name}': ${value}`);
  const type = pascalCase(known.name);
  return `export type ${type} = ${names.join(' | ')};
/** @internal */
export const ${type} = enumeration<${type}>({ ${entries.join(', ')} });`;
}

/** A move changes these a field at a time. */
const CHANGED_IN_PLACE = ['amble_tick', 'amble_state', 'amble_vec3', 'amble_surface_def'];

/** A field of a struct as TypeScript sees it. */
interface Member extends Mapping {
  key: string;
  /** As C declares it. */
  type: string;
  at: string;
  offset: number;
  comment: string;
}

function membersOf(api: Api, { name, type, offset, comment }: Field): Member[] {
  if (name === 'size' && offset === 0 && type === 'uint32_t') return [];
  if (type.includes('(*')) return [];
  return [
    { ...mapType(api, type), key: camelCase(name), type, at: `at + ${offset}`, offset, comment },
  ];
}

function structSource(api: Api, { name, size, fields }: Struct): string {
  const type = pascalCase(name);
  const pointer = `Ptr<'${type}'>`;
  const members = fields.flatMap((field) => membersOf(api, field));
  const each = (line: (member: Member) => string) => members.map(line).join('\n');
  const doc = ({ comment }: Member) => (comment ? `/** ${comment} */\n` : '');
  // Defs and inputs have a default for every field; a plain value needs them all.
  const optional = fields[0]?.name === 'size' || /_(input|volume|area)$/.test(name);
  const hasDefaults = api.prototypes.some(
    ({ name: maker, returns }) => returns === name && maker.endsWith('_defaults'),
  );
  const defaults = hasDefaults ? `wasm.${name.replace(/_def$/, '')}_defaults(at);` : '';
  // An `x` says little, so a plain value's number is named after the whole, on failure only.
  const label = (key: string, type: string) =>
    !optional && type === 'double' ? `name + '.${key}'` : quoted(key);
  const write = ({ key, at, store, type }: Member) =>
    (optional ? `if (value.${key} !== undefined) ` : '') +
    `${store(at, `value.${key}`, label(key, type))};`;
  const refill = ({ key, at, load, struct }: Member) =>
    struct
      ? `${struct}.readInto((${at}) as Ptr<'${struct}'>, out.${key});`
      : `out.${key} = ${load(at)};`;
  const getter = ({ key, at, load, struct }: Member) =>
    `${key}: (at: ${pointer}) => ${struct ? `(${at}) as Ptr<'${struct}'>` : load(at)},`;
  const setter = ({ key, at, store, input }: Member) =>
    `${key}(at: ${pointer}, value: ${input}) { ${store(at, 'value', quoted(key))}; },`;
  const layout = ({ key, offset, output }: Member, index: number) =>
    `{ key: '${key}', type: "${output}", start: ${offset}, end: ${members[index + 1]?.offset ?? size} }`;

  return `export interface ${type} {
${each((member) => `${doc(member)}${member.key}: ${member.output};`)}
}
export interface ${type}Init {
${each((member) => `${doc(member)}readonly ${member.key}${optional ? '?' : ''}: ${member.input};`)}
}
/** @internal */
export const ${type} = {
byteSize: ${size},
keys: [${members.map(({ key }) => quoted(key)).join(', ')}] as const,
fields: [${members.map(layout).join(', ')}],
get: {
${each(getter)}
},
${CHANGED_IN_PLACE.includes(name) ? `set: {\n${each(setter)}\n},` : ''}
item: (first: ${pointer}, index: number) => (first + index * ${size}) as ${pointer},
scratch: (count = 1) => scratch(count * ${size}) as ${pointer},
of(value: ${type}Init, name = ${quoted(name)}): ${pointer} {
const at = scratch(${size}) as ${pointer};
${defaults}
${type}.write(at, value, name);
return at;
},
write(at: ${pointer}, value: ${type}Init, name = ${quoted(name)}): void {
if (typeof value !== 'object' || value === null) throw notAnObject(name, ${type}.keys);
${each(write)}
},
read: (at: ${pointer}): ${type} => ({
${each(({ key, at, load }) => `${key}: ${load(at)},`)}
}),
readInto<Out extends ${type}>(at: ${pointer}, out: Out): Out {
${each(refill)}
return out;
},
};`;
}

function wrapperSource(api: Api, { name, returns, parameters }: Prototype): string {
  const mapped = parameters.map((parameter) => ({
    key: camelCase(parameter.name),
    ...mapType(api, parameter.type),
  }));
  const signature = mapped.map(({ key, input }) => `${key}: ${input}`).join(', ');
  const call = (...first: string[]) =>
    `wasm.${name}(${[...first, ...mapped.map(({ key, lower }) => lower(key, quoted(key)))].join(', ')})`;
  const head = `/** @internal */\nexport function ${camelCase(name)}(${signature})`;
  if (returns === 'void') return `${head}: void { ${call()}; }`;
  const { output, lift, struct } = mapType(api, returns);
  if (returns === 'amble_status') return `${head}: void { check(${lift(call())}); }`;
  if (!struct) return `${head}: ${output} { return ${lift(call())}; }`;
  return `${head}: ${output} {
const returned = ${struct}.scratch();
${call('returned')};
return ${struct}.read(returned);
}`;
}

/** A function's type in WebAssembly: a struct comes back through a first, hidden pointer. */
function rawSignature(api: Api, { returns, parameters }: Prototype): string {
  const raw = (type: string) => {
    const { output, struct } = mapType(api, type);
    if (struct) return `Ptr<'${struct}'>`;
    return output === 'bigint' || output.startsWith('Ptr') ? output : 'number';
  };
  const list = parameters.map(({ name, type }) => `${camelCase(name)}: ${raw(type)}`);
  if (returns === 'void') return `(${list.join(', ')}) => void`;
  if (!mapType(api, returns).struct) return `(${list.join(', ')}) => ${raw(returns)}`;
  return `(${[`returned: ${raw(returns)}`, ...list].join(', ')}) => void`;
}

/** The structs and calls that 3D and 2D both have, under the same keys. */
function twinsSource({ structs, prototypes }: Api): string {
  const names = [
    ...structs.map(({ name }) => pascalCase(name)),
    ...prototypes.map(({ name }) => camelCase(name)),
  ];
  const twins = names.filter((name) => names.includes(`${name}2D`));
  return `/** @internal */
export const twins3D = { ${twins.join(', ')} };
/** @internal */
export const twins2D = { ${twins.map((name) => `${name}: ${name}2D`).join(', ')} };`;
}

export const isImport = ({ name }: Prototype) => name.startsWith('host_');

export function bindingsSource(api: Api): string {
  const lone = api.structs.find(
    ({ fields }) => fields.length === 1 && !fields[0]?.type.endsWith(']'),
  );
  if (lone) throw new Error(`${lone.name} has one field, so it is not passed by address`);
  const exported = api.prototypes.filter((prototype) => !isImport(prototype));
  const signatures = (prototypes: Prototype[]) =>
    prototypes
      .map((each) => `${each.name.replace(/^host_/, '')}: ${rawSignature(api, each)};`)
      .join('\n');
  return [
    `// Generated from the C headers by tools/generator. Do not edit.
import { atMost, bits, enumeration, integer, notANumber, notAnObject } from '../runtime/arguments.js';
import { wasm } from '../runtime/instance.js';
import { memory, scratch, type Ptr } from '../runtime/memory.js';
import { check } from '../runtime/status.js';`,
    `export interface Exports {\n${signatures(exported)}\n}`,
    `export interface Imports {\n${signatures(api.prototypes.filter(isImport))}\n}`,
    ...api.enums.map(enumSource),
    ...api.structs.map((struct) => structSource(api, struct)),
    ...exported.map((prototype) => wrapperSource(api, prototype)),
    twinsSource(api),
  ].join('\n\n');
}
