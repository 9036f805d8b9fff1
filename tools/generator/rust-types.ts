/** Writes the safe Rust crate's enums and structs. A plain struct has the layout of its C twin. */
import type { Enum, Struct } from './headers.js';
import { parseType, type Member, type Model } from './model.js';
import { pascalCase, shortMembers } from './names.js';
import { escaped, RUST_NUMBERS, rustDoc } from './rust-sys.js';

export const MINT: Record<string, string | undefined> = {
  amble_vec3: 'Vector3',
  amble2_vec: 'Vector2',
  amble_quat: 'Quaternion',
};

const RENAMED: Record<string, string | undefined> = { move: 'movement', box: 'aabb', type: 'kind' };

export const safeName = (name: string) => RENAMED[name] ?? escaped(name);

const borrows = (model: Model, name: string) => model.holds(name, ({ role }) => role === 'list');

export function safeType(model: Model, declared: string, lifetime = "'_"): string {
  const { base, length } = parseType(declared);
  if (base === 'void') return 'usize';
  const item =
    RUST_NUMBERS[base] ?? pascalCase(base) + (borrows(model, base) ? `<${lifetime}>` : '');
  return length === undefined ? item : `[${item}; ${length}]`;
}

const isNumber = (declared: string) => parseType(declared).base in RUST_NUMBERS;

export function toC(model: Model, declared: string, value: string): string {
  if (isNumber(declared)) return value;
  return model.kindOf(parseType(declared).base) === 'plain' ? `cast(${value})` : `${value}.to_c()`;
}

export function fromC(model: Model, declared: string, value: string): string {
  const { base } = parseType(declared);
  if (isNumber(declared)) return value;
  return model.kindOf(base) === 'plain'
    ? `cast(${value})`
    : `${pascalCase(base)}::from_c(&${value})`;
}

function enumSource(known: Enum): string {
  const name = pascalCase(known.name);
  const members = shortMembers(known);
  if (known.name.endsWith('_flag')) {
    const bits = members.map(
      (each) => `${rustDoc(each)}pub const ${each.name.toUpperCase()}: u64 = ${each.value};`,
    );
    return `${rustDoc(known)}pub mod ${known.name.replace('amble_', '')} {\n${bits.join('\n')}\n}`;
  }
  const variant = (word: string) => pascalCase(word).replace(/^\d/, 'Bits$&');
  return `${rustDoc(known)}#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ${name} {
${members.map((each) => `${rustDoc(each)}${variant(each.name)} = ${each.value},`).join('\n')}
}`;
}

function plainSource(model: Model, struct: Struct): string {
  const name = pascalCase(struct.name);
  const mint = MINT[struct.name];
  if (mint) return `${rustDoc(struct)}pub type ${name} = mint::${mint}<f64>;`;
  const whole = !model.holds(struct.name, ({ type }) => /double|vec|quat/.test(type));
  // All zero is no rotation at all.
  const zeroIsValid = !model.holds(struct.name, ({ type }) => type === 'amble_quat');
  return `${rustDoc(struct)}#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq${whole ? ', Eq, Hash' : ''})]
pub struct ${name} {
${struct.fields.map((each) => `${rustDoc(each)}pub ${safeName(each.name)}: ${safeType(model, each.type)},`).join('\n')}
}
${zeroIsValid ? `impl Default for ${name} { fn default() -> Self { unsafe { zeroed() } } }` : ''}`;
}

/** In a 2D result, a list holds 3D items, which are flattened as they are read. */
const isFlattened = ({ type }: Member) => type === 'const void *';

function richSource(model: Model, struct: Struct): string {
  const name = pascalCase(struct.name);
  const generic = borrows(model, struct.name) ? "<'a>" : '';
  const members = model.membersOf(struct).filter(({ role }) => role === 'value' || role === 'list');
  const each = (line: (member: Member, own: string, raw: string) => string) =>
    members.map((member) => line(member, safeName(member.name), escaped(member.name))).join('\n');
  const typeOf = (member: Member) => {
    if (!member.count) return safeType(model, member.type, "'a");
    if (!isFlattened(member)) return `&'a [${safeType(model, member.type)}]`;
    return `Flattened<'a, ${pascalCase(member.count.replace('_count', ''))}2D>`;
  };
  const read = (member: Member, raw: string) =>
    member.count
      ? `${isFlattened(member) ? 'Flattened::new' : 'slice'}(c.${raw}.cast(), c.${member.count} as usize)`
      : fromC(model, member.type, `c.${raw}`);
  const write = ({ count, type }: Member, own: string, raw: string) =>
    count
      ? `c.${raw} = self.${own}.as_ptr().cast(); c.${count} = self.${own}.len() as _;`
      : `c.${raw} = ${toC(model, type, `self.${own}`)};`;
  const defaults = model.defaultsOf(struct.name);
  const source = `${rustDoc(struct)}#[derive(Clone, Copy, Debug)]
pub struct ${name}${generic} {
${each((member, own) => `${rustDoc(member)}pub ${own}: ${typeOf(member)},`)}
}
impl${generic} ${name}${generic} {
pub(crate) unsafe fn from_c(c: &sys::${struct.name}) -> Self {
Self { ${each((member, own, raw) => `${own}: ${read(member, raw)},`)} }
}
}`;
  if (!defaults) return source;
  return `${source}
impl${generic} ${name}${generic} {
pub(crate) unsafe fn to_c(&self) -> sys::${struct.name} {
let mut c = sys::${defaults}();
${each(write)}
c
}
}
impl${generic} Default for ${name}${generic} {
fn default() -> Self { unsafe { Self::from_c(&sys::${defaults}()) } }
}`;
}

export function typesSource(model: Model): string {
  const structs = model.api.structs.map((struct) => {
    const kind = model.kindOf(struct.name);
    return kind === 'raw' ? '' : (kind === 'plain' ? plainSource : richSource)(model, struct);
  });
  return [...model.api.enums.map(enumSource), ...structs].join('\n');
}
