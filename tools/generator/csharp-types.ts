/** Writes C#'s enums, structs and imports. Every struct has the layout of its C twin, and none needs
 * marshalling, so a call copies nothing to the heap. */
import type { Documented, Enum, Prototype, Struct } from './headers.js';
import { parseType, type Member, type Model } from './model.js';
import { camelCase, pascalCase, shortMembers } from './names.js';

const NUMBERS: Record<string, string | undefined> = {
  void: 'void',
  bool: 'byte',
  char: 'byte',
  double: 'double',
  float: 'float',
  int: 'int',
  int8_t: 'sbyte',
  int32_t: 'int',
  int64_t: 'long',
  uint8_t: 'byte',
  uint16_t: 'ushort',
  uint32_t: 'uint',
  uint64_t: 'ulong',
  size_t: 'nuint',
  amble_status: 'RawError*',
};

export const summary = ({ comment }: Pick<Documented, 'comment'>) =>
  comment
    ? `/// <summary>${comment.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</summary>\n`
    : '';

export const parameterName = (name: string) =>
  camelCase(name).replace(/^(base|event|fixed|in|out|params|ref|object|lock)$/, '@$&');

/** As it lies in memory. */
export function rawType(model: Model, declared: string): string {
  const { base, pointers, signature } = parseType(declared);
  const named = (each: Documented) => each.name === base;
  if (signature ?? model.api.signatures.some(named)) return 'IntPtr';
  if (model.api.opaques.some(named) || (base === 'void' && pointers > 0))
    return `IntPtr${'*'.repeat(Math.max(pointers - 1, 0))}`;
  const item = NUMBERS[base] ?? (model.kindOf(base) === 'raw' ? 'Raw' : '') + pascalCase(base);
  return item + '*'.repeat(pointers);
}

export const publicType = (model: Model, base: string) =>
  base === 'bool' ? 'bool' : rawType(model, base);

function enumSource(known: Enum): string {
  const isBits = known.name.endsWith('_flag');
  const members = shortMembers(known).map(
    (each) => `${summary(each)}${pascalCase(each.name).replace(/^\d/, 'Bits$&')} = ${each.value},`,
  );
  return `${summary(known)}${isBits ? '[Flags] ' : ''}public enum ${pascalCase(known.name)}${isBits ? ' : ulong' : ''} {
${members.join('\n')}
}`;
}

const arrayName = (item: string, length: number) => `${pascalCase(item)}Array${length}`;

/** In place of a fixed buffer, which only unsafe code could use. */
function arraySource(model: Model, declared: string): string {
  const [item, { length = 0 }] = [rawType(model, declared), parseType(declared)];
  return `/// <summary>An array that is part of its struct.</summary>
public unsafe struct ${arrayName(item, length)} {
private fixed ${item} _items[${length}];
public readonly int Length => ${length};
public ${item} this[int index] { readonly get => _items[Checked(index)]; set => _items[Checked(index)] = value; }
private static int Checked(int index) => (uint)index < ${length} ? index : throw new ArgumentOutOfRangeException(nameof(index));
}`;
}

function fieldSource(model: Model, struct: Struct, member: Member): string {
  const { length } = parseType(member.type);
  const type = rawType(model, member.type);
  const name = member.name === 'hit' ? 'Found' : pascalCase(member.name);
  const head = `${summary(member)}${member.role === 'value' || member.role === 'pointer' ? 'public' : 'internal'}`;
  const stored = `private ${type} _${camelCase(member.name)};\n${head}`;
  const field = `_${camelCase(member.name)}`;
  if (length !== undefined) return `${head} ${arrayName(type, length)} ${name};`;
  if (member.type === 'bool')
    return `${stored} bool ${name} { readonly get => ${field} != 0; set => ${field} = value ? (byte)1 : (byte)0; }`;
  if (member.type === 'uint8_t' && name === 'Role') return `${stored} Role Role => (Role)${field};`;
  if (struct.name === 'amble_state' && name === 'Flags') return `${head} StateFlag Flags;`;
  return `${head} ${type} ${name};`;
}

/** A small value gets a constructor, and one of whole numbers can be a key. */
function valueMembers(model: Model, { name, fields }: Struct): { bases: string; members: string } {
  const type = pascalCase(name);
  const isSmall = fields.length <= 4 && fields.every((each) => !/bool|[*[]/.test(each.type));
  if (!isSmall || model.kindOf(name) !== 'plain') return { bases: '', members: '' };
  const each = (part: (field: string, given: string, kind: string) => string, between: string) =>
    fields
      .map((field) =>
        part(pascalCase(field.name), parameterName(field.name), rawType(model, field.type)),
      )
      .join(between);
  const members = `public ${type}(${each((_, given, kind) => `${kind} ${given}`, ', ')}) { ${each((field, given) => `${field} = ${given};`, ' ')} }
public override readonly string ToString() => FormattableString.Invariant($"(${each((field) => `{${field}}`, ', ')})");`;
  if (!fields.every((field) => field.type.includes('int32'))) return { bases: '', members };
  return {
    bases: ` : IEquatable<${type}>`,
    members: `${members}
public readonly bool Equals(${type} other) => ${each((field) => `${field} == other.${field}`, ' && ')};
public override readonly bool Equals(object? obj) => obj is ${type} other && Equals(other);
public override readonly int GetHashCode() => unchecked(${'('.repeat(fields.length)}${each((field) => `(int)${field})`, ' * 486187739 + ')});
public static bool operator ==(${type} left, ${type} right) => left.Equals(right);
public static bool operator !=(${type} left, ${type} right) => !left.Equals(right);`,
  };
}

function structSource(model: Model, struct: Struct): string {
  const name = rawType(model, struct.name);
  const defaults = model.defaultsOf(struct.name);
  const { bases, members } = valueMembers(model, struct);
  return `${summary(struct)}[StructLayout(LayoutKind.Sequential)]
${model.kindOf(struct.name) === 'raw' ? 'internal' : 'public'} unsafe partial struct ${name}${bases} {
${model
  .membersOf(struct)
  .map((member) => fieldSource(model, struct, member))
  .join('\n')}
${defaults ? `/// <summary>Start from this, and not from <c>new</c>.</summary>\npublic static ${name} Default => Native.${defaults}();` : ''}
${members}
}`;
}

function importSource(model: Model, { name, returns, parameters }: Prototype): string {
  const list = parameters.map((each) => {
    const { base, pointers } = parseType(each.type);
    const isHandle =
      /^amble_(world|baked)$/.test(base) && !name.endsWith(`${base.slice(5)}_destroy`);
    const type = isHandle
      ? `${pointers > 1 ? 'out ' : ''}${pascalCase(base)}Handle`
      : rawType(model, each.type);
    return `${type} ${parameterName(each.name)}`;
  });
  return `[DllImport("amble", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
internal static extern ${rawType(model, returns)} ${name}(${list.join(', ')});`;
}

export function typesSource(model: Model): string {
  const { enums, structs, prototypes } = model.api;
  const sizes = structs.map(({ name, size }) => `sizeof(${rawType(model, name)}) == ${size}`);
  const types = new Set(structs.flatMap(({ fields }) => fields.map(({ type }) => type)));
  return [
    ...[...types].filter((type) => type.endsWith(']')).map((type) => arraySource(model, type)),
    ...enums.map(enumSource),
    ...structs.map((struct) => structSource(model, struct)),
    'internal static unsafe class Native {',
    ...prototypes.map((each) => importSource(model, each)),
    `internal static bool SizesAgree => IntPtr.Size != 8 || (${sizes.join('\n&& ')});`,
    '}',
  ].join('\n');
}
