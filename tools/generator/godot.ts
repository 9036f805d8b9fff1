/** Tables of the API's types and calls, from which the Godot add-on makes its AmbleWorld. */
import type { Field, Prototype, Struct, Variable } from './headers.js';
import { type Member, type Model, parseType } from './model.js';

/** What the arrays hold that C leaves untyped or uncounted. arrays.c fills in their sizes. */
const ARRAYS: Record<string, Record<string, string> | undefined> = {
  amble_points: { data: 'amble_vec3' },
  amble_mesh_def: { indices: 'uint32_t', materials: 'uint16_t' },
  amble_heightfield_def: { heights: 'double', materials: 'uint16_t' },
  amble_sdf_def: { values: 'double' },
  amble2_chain_def: { points: 'amble2_vec', materials: 'uint16_t' },
};

/** The lists of a 2D report, which are read through a call. */
const READERS: Record<string, string | undefined> = {
  contacts: 'amble2_result_contact',
  pushes: 'amble2_result_push',
};

const NUMBERS: Record<string, string | undefined> = {
  bool: 'KIND_BOOL',
  double: 'KIND_REAL',
  int: 'KIND_SIGNED',
  int8_t: 'KIND_SIGNED',
  int32_t: 'KIND_SIGNED',
  int64_t: 'KIND_SIGNED',
  uint8_t: 'KIND_UNSIGNED',
  uint16_t: 'KIND_UNSIGNED',
  uint32_t: 'KIND_UNSIGNED',
  uint64_t: 'KIND_UNSIGNED',
  size_t: 'KIND_UNSIGNED',
  uintptr_t: 'KIND_UNSIGNED',
};

const quoted = (text: string) => JSON.stringify(text);

/** amble_world_advance is advance, and amble2_walk is walk_2d. */
const methodName = (name: string) =>
  name.replace(/^amble2_(.*)/, 'amble_$1_2d').replace(/^amble_(world_)?/, '');

class Tables {
  readonly lines: string[] = [];
  readonly #known = new Set<string>();

  constructor(readonly model: Model) {}

  /** The address of a type's description, which is written first if it is new. */
  type(name: string): string {
    if (!this.#known.has(name)) {
      this.#known.add(name);
      const struct = this.model.struct(name);
      const rest = struct ? this.#struct(struct) : (NUMBERS[name] ?? 'KIND_UNSIGNED');
      this.lines.push(`static const Type type_${name} = {"${name}", sizeof(${name}), ${rest}};`);
    }
    return `&type_${name}`;
  }

  #struct(struct: Struct): string {
    const { name } = struct;
    const fields = this.model.membersOf(struct).flatMap((each) => this.#field(struct, each) ?? []);
    const defaults = this.model.defaultsOf(name);
    this.lines.push(`static const Field fields_${name}[] = {${[...fields, '{0}'].join(',\n')}};`);
    if (defaults) {
      this.lines.push(`static void start_${name}(void *to) { *(${name} *)to = ${defaults}(); }`);
    }
    const start = defaults ? `start_${name}` : 'NULL';
    return `KIND_STRUCT, fields_${name}, ${start}, ${ARRAYS[name] ? `complete_${name}` : 'NULL'}`;
  }

  #field(struct: Struct, member: Member): string | undefined {
    const { base, length, pointers } = parseType(member.type);
    const offsetOf = (field: string) => `offsetof(${struct.name}, ${field})`;
    const entry = (type: string, more = '') =>
      `{"${member.name}", ${offsetOf(member.name)}, ${this.type(type)}${more}}`;
    const item = ARRAYS[struct.name]?.[member.name];
    if (item) return entry(item, ', .form = FIELD_ARRAY');
    if (member.role === 'list') {
      const count = struct.fields.find(({ name }) => name === member.count) as Field;
      const list = `, FIELD_LIST, ${offsetOf(count.name)}, ${this.type(count.type)}`;
      if (base !== 'void') return entry(base, list);
      const reader = this.model.api.prototypes.find(({ name }) => name === READERS[member.name]);
      if (!reader) return undefined;
      this.lines.push(`static void read_${member.name}(const void *from, size_t index, void *to) {
        *(${reader.returns} *)to = ${reader.name}(from, (uint32_t)index); }`);
      return entry(reader.returns, `${list}, read_${member.name}`);
    }
    if (member.name === 'user') return entry('uintptr_t');
    if (pointers > 0 || member.role === 'size' || member.role === 'count') return undefined;
    if (base === 'amble_allocator') return undefined;
    return entry(base, length === undefined ? '' : `, FIELD_FIXED, ${length}`);
  }

  /** Whether a struct is all callbacks, or points to what only the library can give. */
  #isBorrowed(name: string): boolean {
    const struct = this.model.struct(name);
    if (!struct || ARRAYS[name]) return false;
    const pointers = this.model.membersOf(struct).filter(({ role }) => role === 'pointer');
    return (
      pointers.length === struct.fields.length ||
      pointers.some(({ type }) => this.model.struct(parseType(type).base))
    );
  }

  /** Undefined for what GDScript cannot give: callbacks, handles and reports. */
  #roleOf(
    { name, type }: Variable,
    before: Variable | undefined,
    rest: Variable[],
  ): string | undefined {
    const [after] = rest;
    const { base, pointers, isConst } = parseType(type);
    const isData = base in NUMBERS || this.model.api.enums.some((each) => each.name === base);
    if (base === 'amble_world') return pointers === 1 ? 'WORLD' : undefined;
    if (base === 'amble_jobs') return 'NULL';
    if (after?.name === 'capacity') return 'BUFFER';
    if (name === 'capacity' || (type === 'size_t' && before?.type.endsWith('*'))) return 'COUNT';
    if (before?.name === 'capacity') return 'SIZE';
    if (pointers === 0 || name === 'user') return 'VALUE';
    if (!base.endsWith('_hits') && this.#isBorrowed(base)) return undefined;
    if (isConst && after?.type === 'size_t') return 'LIST';
    if (/_(draw|source_\w+)$/.test(base) || !(isData || this.model.struct(base))) return undefined;
    if (isConst && isData) return before?.name === 'max' ? 'BLOCK' : undefined;
    if (isConst) return /_(result|info)$/.test(base) ? undefined : 'IN';
    if (rest.some((each) => !/^(?!const).*\*$/.test(each.type))) return 'INOUT';
    return base.endsWith('_hits') ? 'HITS' : name === 'results' ? 'RESULTS' : 'OUT';
  }

  #itemOf({ name, type }: Variable, role: string): string {
    const { base } = parseType(type);
    if (role === 'WORLD' || role === 'NULL') return 'NULL';
    if (role === 'HITS') return this.type(base.replace(/s$/, ''));
    return this.type(name === 'user' ? 'uintptr_t' : base === 'void' ? 'uint8_t' : base);
  }

  call({ name, comment, returns, parameters }: Prototype): string | undefined {
    const roles = parameters.map((each, at) =>
      this.#roleOf(each, parameters[at - 1], parameters.slice(at + 1)),
    );
    const givesText = returns === 'const char *';
    const isUsable = !/(_world_destroy|_source_\w+|_draw_defaults)$/.test(name);
    if (!isUsable || roles.includes(undefined) || (returns.includes('*') && !givesText)) {
      return undefined;
    }
    const values = parameters.map(({ type }, at) =>
      roles[at] === 'VALUE' || roles[at] === 'COUNT' ? `*(${type} *)at[${at}]` : `at[${at}]`,
    );
    const result = returns === 'void' ? '' : `*(${returns} *)result = `;
    this.lines.push(`static void call_${name}(void *const *at, void *result) {
      (void)at, (void)result; ${result}${name}(${values.join(', ')}); }`);
    const described = parameters.map(
      (each, at) => `{"${each.name}", ROLE_${roles[at]}, ${this.#itemOf(each, roles[at] ?? '')}}`,
    );
    const special = { void: 'NULL', amble_status: '&STATUS', 'const char *': '&TEXT' }[returns];
    return `{"${methodName(name)}", ${quoted(comment)}, call_${name}, ${special ?? this.type(returns)},
      {${described.join(', ') || '{0}'}}}`;
  }
}

export function godotSource(model: Model): string {
  const tables = new Tables(model);
  const calls = model.api.prototypes.map((each) => [each.name, tables.call(each)] as const);
  const left = calls.filter(([, entry]) => !entry).map(([name]) => name);
  const constants = model.api.enums
    .flatMap(({ members }) => members)
    .map(
      ({ name }) => `{"${name.replace(/^AMBLE2_(.*)/, '$1_2D').replace(/^AMBLE_/, '')}", ${name}}`,
    );
  return [
    `/* Generated from Amble's headers. It leaves out:\n${left.join('\n')} */`,
    ...tables.lines,
    `static const Entry ENTRIES[] = {${calls.flatMap(([, entry]) => entry ?? []).join(',\n')}};`,
    `static const Constant CONSTANTS[] = {${[...constants, '{0}'].join(',\n')}};\n`,
  ].join('\n');
}
