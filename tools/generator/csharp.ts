/** Writes C#'s types, and every call that follows the headers' conventions. */
import { parameterName, publicType, rawType, summary, typesSource } from './csharp-types.js';
import { LENT, parseType, type Argument, type Call, type Member, type Model } from './model.js';
import { pascalCase } from './names.js';

/** What one argument adds to a method: a parameter, a statement before the call, and so on. */
interface Piece {
  parameter?: string;
  /** One with a default, which goes last. */
  optional?: string;
  before?: string;
  pinned?: string;
  passed: string;
  result?: { type: string; value: string };
}

function piece(model: Model, argument: Argument, isSelf: boolean): Piece {
  const { role, base } = argument;
  const name = isSelf ? 'this' : parameterName(argument.name);
  const local = `c${pascalCase(argument.name)}`;
  const type = publicType(model, role === 'value' ? argument.type : base);
  const parameter = (declared: string) => (isSelf ? undefined : `${declared} ${name}`);
  switch (role) {
    case 'world':
      return { passed: 'Handle' };
    case 'lent':
      return { passed: 'Raw' };
    case 'value':
      return {
        parameter: parameter(type),
        passed: base === 'bool' ? `${name} ? (byte)1 : (byte)0` : name,
      };
    case 'in':
    case 'inout':
      return {
        parameter: parameter(`${role === 'in' ? 'in' : 'ref'} ${type}`),
        pinned: `fixed (${type}* ${local} = &${name})`,
        passed: local,
      };
    case 'optional':
      return {
        parameter: parameter(`in ${type}?`),
        before: `var ${local} = ${name}.GetValueOrDefault();`,
        passed: `${name}.HasValue ? &${local} : null`,
      };
    case 'filter':
      return {
        optional: 'Filter? filter = null',
        before: 'RawFilter cFilter; using var lease = new FilterLease(filter, &cFilter);',
        passed: '&cFilter',
      };
    case 'slice': {
      const item = base === 'void' ? 'byte' : type;
      return {
        parameter: parameter(`${item}[]`),
        optional: 'int? count = null',
        pinned: `fixed (${item}* ${local} = ${name})`,
        passed: `${base === 'void' ? '(IntPtr)' : ''}${local}, Checks.Count(${name}, count, nameof(${name}))`,
      };
    }
    case 'save':
      return {
        parameter: 'byte[]? buffer',
        before: 'nuint size;',
        pinned: 'fixed (byte* cBuffer = buffer)',
        passed: 'Checks.Room(buffer, cBuffer, &size), (nuint)(buffer?.Length ?? 0), &size',
        result: { type: 'int', value: 'checked((int)size)' },
      };
    case 'hits': {
      const hit = rawType(model, base.replace(/s$/, ''));
      return {
        parameter: `${hit}[] hits`,
        before: `var cHits = new ${rawType(model, base)} { Capacity = Checks.Count(hits, null, nameof(hits)) };`,
        pinned: `fixed (${hit}* items = hits)`,
        passed: '&cHits',
        result: { type: 'int', value: '(int)cHits.Count' },
      };
    }
    case 'out': {
      const value = base === 'bool' ? `${local} != 0` : local;
      return {
        before: `${rawType(model, base)} ${local};`,
        passed: `&${local}`,
        result: model.mayMiss(base)
          ? { type: `${type}?`, value: `${local}.Found ? ${local} : (${type}?)null` }
          : { type, value },
      };
    }
  }
}

/** Beside a method that fills the caller's buffer: one that makes an array of the right size. */
function saveOverload(head: string, name: string, parameters: string[]): string {
  const others = parameters.filter((each) => !each.endsWith(' buffer'));
  const invoke = (buffer: string) =>
    `${name}(${[...others.map((each) => each.split(' ').at(-1)), buffer].join(', ')})`;
  return `${head} byte[] ${name}(${others.join(', ')}) {
var buffer = new byte[${invoke('null')}];
${invoke('buffer')};
return buffer;
}`;
}

function methodSource(model: Model, call: Call): string {
  const hasSelf = call.arguments[0]?.role === 'world' || call.arguments[0]?.base === call.owner;
  const pieces = call.arguments.map((each, at) => piece(model, each, hasSelf && at === 0));
  const all = (part: Exclude<keyof Piece, 'result'>) => pieces.flatMap((each) => each[part] ?? []);
  const has = (role: Argument['role']) => call.arguments.some((each) => each.role === role);
  const invoke = `Native.${call.name}(${all('passed').join(', ')})`;
  const results = pieces.flatMap(({ result }) => result ?? []);
  let statement = call.returns === 'amble_status' ? `Checks.Status(${invoke});` : `${invoke};`;
  if (!['amble_status', 'void'].includes(call.returns)) {
    const type = publicType(model, call.returns);
    statement = `var returned = ${invoke};`;
    const found = { type: `${type}?`, value: `returned.Index != 0 ? returned : (${type}?)null` };
    const [only] = results;
    const value = type === 'bool' ? 'returned != 0' : 'returned';
    if (type === 'bool' && only)
      results[0] = {
        type: `${only.type}?`,
        value: `${value} ? ${only.value} : (${only.type}?)null`,
      };
    else results.unshift(call.returns.endsWith('_id') ? found : { type, value });
  }
  const joined = (part: 'type' | 'value') =>
    results.length === 1 ? results[0]?.[part] : `(${results.map((each) => each[part]).join(', ')})`;
  const head = `${summary(call)}public${hasSelf ? '' : ' static'}`;
  const name = pascalCase(call.method);
  return `${head} ${results.length > 0 ? joined('type') : 'void'} ${name}(${[...all('parameter'), ...all('optional')].join(', ')}) {
${[...all('before'), ...all('pinned')].join('\n')} {
${has('hits') ? 'cHits.Items = items;' : ''}
${statement}
${results.length > 0 ? `return ${joined('value')};` : ''}
}
}
${has('save') ? saveOverload(head, name, all('parameter')) : ''}`;
}

/** C#'s structs keep their pointers to themselves. So a call that needs those is written by hand, and
 * so is a move, whose report's arrays the world must keep track of. */
export const fitsCSharp = (model: Model) => (call: Call) => {
  const edits = call.arguments[0]?.type === 'amble_world *';
  const hasPointers = ({ base }: Argument) =>
    model.holds(base, ({ role }) => role === 'list' || role === 'hidden');
  return !call.arguments.some(
    (each) => (each.role === 'in' || (edits && each.role === 'out')) && hasPointers(each),
  );
};

function propertySource(model: Model, field: Member): string {
  const { base, isConst, pointers } = parseType(field.type);
  const name = pascalCase(field.name);
  const head = `${summary(field)}public`;
  if (base === 'bool')
    return `${head} bool ${name} { get => Raw->${name}; set => Raw->${name} = value; }`;
  return `${head} ref ${isConst ? 'readonly ' : ''}${rawType(model, base)} ${name} => ref ${'*'.repeat(pointers)}Raw->${name};`;
}

/** World2D is World.cs, with its 2D twin in place of each name that has one. */
export function flatWorldSource({ api }: Model, world: string, byHand: string): string {
  const known = new Set([
    ...(byHand.match(/\w+2D\b/g) ?? []),
    ...api.structs.flatMap(({ name }) => [pascalCase(name), `Raw${pascalCase(name)}`]),
    ...api.prototypes.map(({ name }) => name),
  ]);
  const others: Record<string, string | undefined> = { Vec3: 'Vec2D', Aabb: 'Rect2D', '3D': '2D' };
  const twinOf = (word: string) =>
    others[word] ??
    [`${word}2D`, word.replace('amble_', 'amble2_')].find((each) => known.has(each)) ??
    word;
  // The methods that give lists keep their names.
  return world.slice(world.indexOf('namespace')).replace(/(?<!List<\w+> )\b\w+/g, twinOf);
}

export function csharpSource(model: Model, calls: Call[], flatWorld: string): string {
  const typeOf = ({ owner }: Call) => {
    if (!owner) return 'static unsafe partial class Library';
    if (owner === LENT) return 'readonly unsafe ref partial struct Tick';
    if (owner === 'shared') return 'unsafe partial class BaseWorld';
    return `unsafe partial ${owner.endsWith('_world') ? 'class' : 'struct'} ${pascalCase(owner)}`;
  };
  const limits = model.api.constants.filter(({ name }) => !/_VERSION_|_PI$/.test(name));
  const limit = ({ name, value }: { name: string; value: string }) => {
    const key = pascalCase(name.replace(/^AMBLE2?_/, '').toLowerCase());
    if (value === 'UINT64_MAX') return `public const ulong ${key} = ulong.MaxValue;`;
    return `public const ${/[.e]/.test(value) ? 'double' : 'int'} ${key} = ${value};`;
  };
  return `// <auto-generated>From the C headers, by tools/generator. Do not edit.</auto-generated>
#nullable enable
#pragma warning disable CS1591, CS0649
using System;
using System.Runtime.InteropServices;

namespace Amble {
${typesSource(model)}
public static partial class Library {
${limits.map(limit).join('\n')}
}
public readonly unsafe ref partial struct Tick {
${model
  .lentFields()
  .map((field) => propertySource(model, field))
  .join('\n')}
}
${calls.map((call) => `public ${typeOf(call)} {\n${methodSource(model, call)}\n}`).join('\n')}
}
${flatWorld}`;
}
