/** What the headers' conventions say about each struct and call, for the safe layers of C# and Rust. */
import type { Api, Field, Prototype, Struct, Variable } from './headers.js';

/** A C type, taken apart. */
export interface Type {
  base: string;
  isConst: boolean;
  pointers: number;
  /** Of an array. */
  length?: number;
  /** Of a pointer to a function, whose `base` is empty. */
  signature?: { returns: string; parameters: string[] };
}

export function parseType(declared: string): Type {
  const [, returns, list] = /^([^(]*)(?:\(\*\))?\((.*)\)$/.exec(declared) ?? [];
  if (returns !== undefined && list !== undefined) {
    const parameters = list === 'void' ? [] : list.split(', ');
    return {
      base: '',
      isConst: false,
      pointers: 1,
      signature: { returns: returns.trim(), parameters },
    };
  }
  const length = /\[(\d+)\]$/.exec(declared)?.[1];
  return {
    base: declared.replace(/\b(const|struct)\b|\*|\[.*/g, '').trim(),
    isConst: declared.startsWith('const '),
    pointers: declared.split('*').length - 1,
    length: length === undefined ? undefined : Number(length),
  };
}

/**
 * - plain: values, the same in every language;
 * - rich: has a `size`, arrays with their counts, or a raw struct inside, which safe code leaves out;
 * - raw: has a pointer that only code written by hand can fill in safely.
 */
export type StructKind = 'plain' | 'rich' | 'raw';

export interface Member extends Field {
  role: 'value' | 'size' | 'list' | 'count' | 'hidden' | 'pointer';
  /** The field that counts a list. */
  count?: string;
}

export interface Argument extends Variable {
  base: string;
  /** `lent` is the struct that a callback was given. `slice` stands for a pointer and a count, and `save` for a buffer, its capacity and a size. */
  role:
    | 'world'
    | 'lent'
    | 'value'
    | 'in'
    | 'optional'
    | 'inout'
    | 'out'
    | 'filter'
    | 'hits'
    | 'slice'
    | 'save';
}

export interface Call extends Prototype {
  /** 'shared' for both kinds of world, a struct's name in C, or '' for none. */
  owner: string;
  /** In snake case, with its verb first. */
  method: string;
  arguments: Argument[];
}

/** It stays in C, and a safe layer reaches its fields and calls through a pointer. */
export const LENT = 'amble_tick';

const VERBS =
  /^(create|destroy|find|set|get|move|teleport|inspect|save|restore|release|define|fill|write|step|launch|try|interpolate|update)(?:_(.*))?$/;
const NOUNS = /^(character|collider|shape|voxels|tiles|source|crowd|camera_arm)_(.*)$/;

/** character_set_up becomes set_character_up, and shape_box becomes create_box. */
function verbFirst(name: string, makesShape: boolean): string {
  if (name === 'move' || name === 'place') return `${name}_character`;
  if (makesShape) return name.replace(/^shape_/, 'create_');
  const [, noun, action = ''] = NOUNS.exec(name) ?? [];
  const [, verb, rest] = VERBS.exec(action) ?? [];
  return noun && verb ? [verb, noun, rest].filter(Boolean).join('_') : name.replace(/^world_/, '');
}

export class Model {
  constructor(readonly api: Api) {}

  struct(name: string): Struct | undefined {
    return this.api.structs.find((each) => each.name === name);
  }

  membersOf({ fields }: Struct): Member[] {
    const countOf = ({ name, type }: Field) => {
      const names = [name, name.replace(/s$/, ''), name.replace(/es$/, '')].map(
        (each) => `${each}_count`,
      );
      return /^const .*\*$/.test(type)
        ? fields.find((each) => names.includes(each.name))?.name
        : undefined;
    };
    return fields.map((field, index): Member => {
      const { base, pointers } = parseType(field.type);
      const count = countOf(field);
      if (index === 0 && field.name === 'size') return { ...field, role: 'size' };
      if (count) return { ...field, role: 'list', count };
      if (fields.some((each) => countOf(each) === field.name)) return { ...field, role: 'count' };
      if (pointers > 0 && field.name !== 'user') return { ...field, role: 'pointer' };
      return { ...field, role: this.kindOf(base) === 'raw' ? 'hidden' : 'value' };
    });
  }

  /** Numbers and enums are plain too. */
  kindOf(name: string): StructKind {
    const struct = this.struct(name);
    if (!struct) return this.api.opaques.some((each) => each.name === name) ? 'raw' : 'plain';
    const members = this.membersOf(struct);
    if (members.some(({ role }) => role === 'pointer')) return 'raw';
    const isPlain = ({ role, type }: Member) =>
      role === 'value' && this.kindOf(parseType(type).base) === 'plain';
    return members.every(isPlain) ? 'plain' : 'rich';
  }

  /** Whether a type, or any struct inside it, has a member that passes a test. */
  holds(name: string, test: (member: Member) => boolean): boolean {
    const struct = this.struct(name);
    const inside = (member: Member) =>
      member.role === 'value' && this.holds(parseType(member.type).base, test);
    return (
      struct !== undefined && this.membersOf(struct).some((each) => test(each) || inside(each))
    );
  }

  /** The function that gives a struct's defaults. */
  defaultsOf(name: string): string | undefined {
    return this.api.prototypes.find(
      (each) => each.returns === name && each.name.endsWith('_defaults'),
    )?.name;
  }

  /** The fields of the lent struct that are values, and those that point to one. */
  lentFields(): Member[] {
    const struct = this.struct(LENT);
    return struct
      ? this.membersOf(struct).filter(({ role }) => role === 'value' || role === 'pointer')
      : [];
  }

  /** Whether a result says by its first field that there may be none. */
  mayMiss(name: string): boolean {
    return this.struct(name)?.fields[0]?.name === 'hit';
  }

  /** The calls that the safe layer can have without help, but for those that `byHand` mentions. */
  calls(byHand: string, fits: (call: Call) => boolean = () => true) {
    const left = this.api.prototypes.filter(
      ({ name }) =>
        !name.endsWith('_defaults') && !new RegExp(`(Native\\.|sys::)${name}\\b`).test(byHand),
    );
    return left.flatMap((each) => this.#call(each) ?? []).filter(fits);
  }

  #call(prototype: Prototype): Call | undefined {
    const { name, returns, parameters } = prototype;
    const given = this.#arguments(parameters);
    if (!given || returns.includes('*') || this.kindOf(returns) === 'raw') return undefined;
    const short = name.replace(/^amble2?_/, '');
    if (given[0]?.role === 'world') {
      const makesShape = short.startsWith('shape_') && given.at(-1)?.type === 'amble_shape_id *';
      const owner = makesShape ? name.slice(0, -short.length) + 'world' : this.#worldOf(prototype);
      return { ...prototype, owner, method: verbFirst(short, makesShape), arguments: given };
    }
    if (given[0]?.role === 'lent') {
      const method = short.replace('tick_', '').replace(/^(wall|ledge|ladder)$/, 'find_$1');
      return { ...prototype, owner: LENT, method, arguments: given };
    }
    const [word = ''] = short.split('_');
    const owner =
      [name.slice(0, -short.length) + word, `amble_${word}`].find((each) => this.struct(each)) ??
      '';
    return {
      ...prototype,
      owner,
      method: owner ? short.slice(word.length + 1) : short,
      arguments: given,
    };
  }

  #worldOf({ name, returns, parameters }: Prototype): string {
    if (name.startsWith('amble2_')) return 'amble2_world';
    const isSpatial = (type: string) => /vec3|cell/.test(type);
    const spatial = [returns, ...parameters.map(({ type }) => type)].some(
      (type) =>
        isSpatial(type) || this.holds(parseType(type).base, (member) => isSpatial(member.type)),
    );
    return spatial ? 'amble_world' : 'shared';
  }

  #arguments(parameters: Variable[]): Argument[] | undefined {
    const given: Argument[] = [];
    const isOutput = ({ type }: Variable) => type.endsWith('*') && !type.startsWith('const');
    for (let at = 0; at < parameters.length; at++) {
      const [parameter, next] = parameters.slice(at) as [Variable, Variable?];
      const { base, pointers, isConst } = parseType(parameter.type);
      const add = (role: Argument['role']) => given.push({ ...parameter, base, role });
      if (base === 'amble_world' && pointers === 1 && at === 0) add('world');
      else if (base === LENT && at === 0) add('lent');
      else if (base === 'amble_filter' && isConst) add('filter');
      else if (/_hits$/.test(base)) add('hits');
      else if (pointers > 1 || base === '' || this.kindOf(base) === 'raw') return undefined;
      else if (pointers === 0 || parameter.name === 'user') add('value');
      else if (next?.name === 'capacity') {
        add('save');
        at += 2;
      } else if (isConst && next?.type === 'size_t' && /^(count|size)$/.test(next.name)) {
        add('slice');
        at += 1;
      } else if (base === 'void' || (isConst && !this.struct(base))) return undefined;
      else if (isConst) add(parameter.name === 'base' ? 'optional' : 'in');
      else add(at > 0 && parameters.slice(at).every(isOutput) ? 'out' : 'inout');
    }
    return given;
  }
}
