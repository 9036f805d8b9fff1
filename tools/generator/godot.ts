/** Tables of the API's types and calls, from which the Godot add-on makes AmbleWorld and its kin. */
import type { Field, Prototype, Struct, Variable } from './headers.js';
import { LENT, type Member, type Model, parseType } from './model.js';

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

/** The classes that stand for C's pointers. */
const OWNERS: Record<string, string | undefined> = {
  amble_world: 'WORLD',
  amble_baked: 'BAKED',
  amble_sink: 'SINK',
  [LENT]: 'TICK',
};

/** What follows the calls that change which callbacks a character has. */
const afterOf = (name: string) =>
  /_character_(create|set_filter)$/.test(name)
    ? 'keep_filter'
    : name === 'amble_character_destroy'
      ? 'forget_character'
      : 'NULL';

/** amble_world_advance is advance, amble2_walk is walk_2d, and amble_tick_wall is find_wall. */
const methodName = (name: string) =>
  name
    .replace(/^amble2_(.*)/, 'amble_$1_2d')
    .replace(/_tick_(wall|ledge|ladder)$/, '_tick_find_$1')
    .replace(/^amble_((world|baked?|sink|tick)_)?/, '');

/** As GDScript names the type of a value of a tick's. */
function scriptType(declared: string): string {
  const known = { void: 'void', bool: 'bool', double: 'float', amble_vec3: 'Vector3' }[declared];
  return known ?? (declared in NUMBERS ? 'int' : 'Dictionary');
}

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
    const { base, length, pointers, signature } = parseType(member.type);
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
    if (signature) return this.#callback(struct, member);
    if (struct.name === LENT && pointers > 0) return entry(base, ', FIELD_POINTER');
    if (pointers > 0 || member.role === 'size' || member.role === 'count') return undefined;
    if (base === 'amble_allocator') return undefined;
    return entry(base, length === undefined ? '' : `, FIELD_FIXED, ${length}`);
  }

  /** callbacks.c has a function for each. A drawing's are set by drawing.c. */
  #callback({ name: struct, fields }: Struct, { name }: Member): string | undefined {
    if (name === 'release' || struct.endsWith('_draw')) return undefined;
    const callbacks = fields
      .filter(({ type }) => parseType(type).signature)
      .map((each) => each.name);
    const release = 'def->release = hooks_free; hooks->released = true;';
    this.lines.push(`static void connect_${name}(void *owner, Hooks *hooks) {
      ${struct} *def = owner; def->${name} = on_${name};
      ${callbacks.includes('release') ? release : '(void)hooks;'} }`);
    return `{"${name}", offsetof(${struct}, context), NULL, FIELD_CALLBACK,
      ${callbacks.indexOf(name)}, .connect = connect_${name}}`;
  }

  /** Those from `state` up to `moved` are a move's to change. */
  tickFields(): string[] {
    const struct = this.model.struct(LENT) as Struct;
    const members = this.model.membersOf(struct);
    const indexOf = (wanted: string) => members.findIndex(({ name }) => name === wanted);
    return members.flatMap((member, at) => {
      const field = this.#field(struct, member);
      const type = member.role === 'list' ? 'Array' : scriptType(member.type);
      const writable = at >= indexOf('state') && at < indexOf('moved');
      return field ? `{${field}, "${type}", ${quoted(member.comment)}, ${String(writable)}}` : [];
    });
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

  /** Undefined for what is written by hand, or what GDScript cannot give. */
  #roleOf(
    { name, type }: Variable,
    before: Variable | undefined,
    rest: Variable[],
  ): string | undefined {
    const [after] = rest;
    const { base, pointers, isConst } = parseType(type);
    const isData = base in NUMBERS || this.model.api.enums.some((each) => each.name === base);
    if (base === 'amble_baked' && before) return pointers === 1 ? 'BAKED' : 'NEW_BAKED';
    if (base in OWNERS) return pointers === 1 ? 'SELF' : undefined;
    if (base === 'amble_allocator') return 'NULL';
    if (base === 'amble_jobs') return 'JOBS';
    if (base.endsWith('_draw')) return 'DRAW';
    if (name === 'corners') return 'CORNERS';
    if (after?.name === 'capacity') return 'BUFFER';
    if (name === 'capacity' || (type === 'size_t' && before?.type.endsWith('*'))) return 'COUNT';
    if (before?.name === 'capacity') return 'SIZE';
    if (pointers === 0 || name === 'user') return 'VALUE';
    if (!base.endsWith('_hits') && this.#isBorrowed(base)) return undefined;
    if (isConst && after?.type === 'size_t') return 'LIST';
    if (!(isData || this.model.struct(base))) return undefined;
    if (isConst && isData) return before?.name === 'max' ? 'BLOCK' : undefined;
    if (isConst) return /_(result|info)$/.test(base) ? undefined : 'IN';
    if (rest.some((each) => !/^(?!const).*\*$/.test(each.type))) return 'INOUT';
    return base.endsWith('_hits') ? 'HITS' : name === 'results' ? 'RESULTS' : 'OUT';
  }

  #itemOf({ name, type }: Variable, role: string): string {
    const { base } = parseType(type);
    if (/SELF|NULL|JOBS|BAKED/.test(role)) return 'NULL';
    if (role === 'HITS') return this.type(base.replace(/s$/, ''));
    return this.type(name === 'user' ? 'uintptr_t' : base === 'void' ? 'uint8_t' : base);
  }

  call({ name, comment, returns, parameters }: Prototype): string | undefined {
    const roles = parameters.map((each, at) =>
      this.#roleOf(each, parameters[at - 1], parameters.slice(at + 1)),
    );
    const givesText = returns === 'const char *';
    const isUsable = !/_(world_destroy|baked_destroy|draw_defaults)$/.test(name);
    if (!isUsable || roles.includes(undefined) || (returns.includes('*') && !givesText)) {
      return undefined;
    }
    const values = parameters.map(({ type }, at) =>
      roles[at] === 'VALUE' || roles[at] === 'COUNT' ? `*(${type} *)at[${at}]` : `at[${at}]`,
    );
    const result = returns === 'void' ? '' : `*(${returns} *)result = `;
    this.lines.push(`static void call_${name}(void *const *at, void *result) {
      (void)at, (void)result; ${result}${name}(${values.join(', ')}); }`);
    const described = parameters.map((each, at) => {
      const role = roles[at] ?? '';
      const shown = { JOBS: 'threaded', DRAW: 'options' }[role];
      const optional = shown !== undefined || each.name === 'filter';
      return `{"${shown ?? each.name}", ROLE_${role}, ${this.#itemOf(each, role)}, ${String(optional)}}`;
    });
    const self = OWNERS[parseType(parameters[0]?.type ?? '').base];
    const owner = self ?? (roles.includes('NEW_BAKED') ? 'BAKED' : 'WORLD');
    // A tick's calls are typed, as moves are written on them. One that may miss gives a Dictionary.
    const withOutput = returns === 'bool' ? 'Dictionary' : 'Variant';
    const type =
      owner !== 'TICK' ? 'Variant' : roles.includes('OUT') ? withOutput : scriptType(returns);
    const special = { void: 'NULL', amble_status: '&STATUS', 'const char *': '&TEXT' }[returns];
    return `{OWNER_${owner}, "${methodName(name)}", "${type}", ${quoted(comment)}, call_${name},
      ${special ?? this.type(returns)}, {${described.join(', ') || '{0}'}}, ${afterOf(name)}}`;
  }
}

export function godotSource(model: Model): string {
  const tables = new Tables(model);
  const entries = model.api.prototypes.flatMap((each) => tables.call(each) ?? []);
  const tickFields = tables.tickFields();
  const types = [
    'bool',
    'uint16_t',
    'amble_role',
    'amble_owner',
    'amble_aabb',
    'amble_character_id',
  ].map((name) => tables.type(name));
  const constants = model.api.enums
    .flatMap(({ members }) => members)
    .map(
      ({ name }) => `{"${name.replace(/^AMBLE2_(.*)/, '$1_2D').replace(/^AMBLE_/, '')}", ${name}}`,
    );
  return [
    "/* Generated from Amble's headers. */",
    ...tables.lines,
    `const Entry ENTRIES[] = {${[...entries, '{0}'].join(',\n')}};`,
    `const TickField TICK_FIELDS[] = {${[...tickFields, '{{0}}'].join(',\n')}};`,
    `const struct Types TYPES = {${types.join(', ')}};`,
    `const Constant CONSTANTS[] = {${[...constants, '{0}'].join(',\n')}};\n`,
  ].join('\n');
}
