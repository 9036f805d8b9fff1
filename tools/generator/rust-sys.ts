/** Writes the crate amble-sys: the C API under its own names. */
import type { Api, Documented } from './headers.js';
import { parseType } from './model.js';

export const RUST_NUMBERS: Record<string, string | undefined> = {
  bool: 'bool',
  double: 'f64',
  float: 'f32',
  int: 'i32',
  int8_t: 'i8',
  int32_t: 'i32',
  int64_t: 'i64',
  uint8_t: 'u8',
  uint16_t: 'u16',
  uint32_t: 'u32',
  uint64_t: 'u64',
  size_t: 'usize',
};

export const rustDoc = ({ comment }: Pick<Documented, 'comment'>) =>
  comment ? `/// ${comment.replace(/[[\]<*]/g, '\\$&')}\n` : '';

export const escaped = (name: string) =>
  /^(box|move|type|loop|in|ref|where|use)$/.test(name) ? `r#${name}` : name;

const arrow = (api: Api, returns: string) =>
  returns === 'void' ? '' : ` -> ${rawType(api, returns)}`;

function rawType(api: Api, declared: string): string {
  const { base, isConst, pointers, length, signature } = parseType(declared);
  if (signature) {
    const parameters = signature.parameters.map((each) => rawType(api, each)).join(', ');
    return `Option<unsafe extern "C" fn(${parameters})${arrow(api, signature.returns)}>`;
  }
  if (api.signatures.some(({ name }) => name === base)) return base;
  const item = RUST_NUMBERS[base] ?? (/^(void|char)$/.test(base) ? `c_${base}` : base);
  const pointed =
    pointers > 0 ? `${'*mut '.repeat(pointers - 1)}*${isConst ? 'const' : 'mut'} ${item}` : item;
  return length === undefined ? pointed : `[${pointed}; ${length}]`;
}

export function rustConstant(name: string, value: string): string {
  if (value === 'UINT64_MAX') return `pub const ${name}: u64 = u64::MAX;`;
  return `pub const ${name}: ${/[.e]/.test(value) ? `f64 = ${Number(value).toExponential()}` : `usize = ${value}`};`;
}

export function sysSource(api: Api): string {
  const list = (variables: { name: string; type: string }[]) =>
    variables.map(({ name, type }) => `${escaped(name)}: ${rawType(api, type)}`).join(', ');
  return [
    '// Generated from the C headers by tools/generator. Do not edit.',
    'use std::os::raw::{c_char, c_void};',
    '/// Null, or what went wrong.\npub type amble_status = *const amble_error;',
    ...api.constants.map(({ name, value }) => rustConstant(name, value)),
    ...api.opaques.map(
      (each) => `${rustDoc(each)}#[repr(C)]\npub struct ${each.name} { _private: [u8; 0] }`,
    ),
    ...api.signatures.map(
      (each) => `${rustDoc(each)}pub type ${each.name} = ${rawType(api, each.type)};`,
    ),
    ...api.enums.flatMap(({ name, comment, members }) => [
      `${rustDoc({ comment })}pub type ${name} = u32;`,
      ...members.map((each) => `${rustDoc(each)}pub const ${each.name}: ${name} = ${each.value};`),
    ]),
    ...api.structs.map(
      ({ name, comment, size, fields }) => `${rustDoc({ comment })}#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ${name} {
${fields.map((each) => `${rustDoc(each)}pub ${list([each])},`).join('\n')}
}
#[cfg(target_pointer_width = "64")]
const _: () = assert!(std::mem::size_of::<${name}>() == ${size});`,
    ),
    'extern "C" {',
    ...api.prototypes.map(
      (each) =>
        `${rustDoc(each)}pub fn ${each.name}(${list(each.parameters)})${arrow(api, each.returns)};`,
    ),
    '}\n',
  ].join('\n');
}
