/** How each C type looks from TypeScript. */
import type { Api } from './headers.js';
import { pascalCase } from './names.js';

/** The code for one C type. `at` is an address, and `name` a quoted name for error messages. */
export interface Mapping {
  /** The type that is read, and the type that may be written. */
  output: string;
  input: string;
  load: (at: string) => string;
  store: (at: string, value: string, name: string) => string;
  /** To and from WebAssembly's arguments and results. */
  lower: (value: string, name: string) => string;
  lift: (raw: string) => string;
  /** Set for a struct. WebAssembly passes one as the address of a copy. */
  struct?: string;
}

const INTEGERS: Record<string, [accessor: string, min: number, max: number] | undefined> = {
  int8_t: ['Int8', -0x80, 0x7f],
  uint8_t: ['Uint8', 0, 0xff],
  uint16_t: ['Uint16', 0, 0xffff],
  int: ['Int32', -0x80000000, 0x7fffffff],
  int32_t: ['Int32', -0x80000000, 0x7fffffff],
  uint32_t: ['Uint32', 0, 0xffffffff],
  size_t: ['Uint32', 0, 0xffffffff],
};

function scalar(accessor: string, output: string, codec: Partial<Mapping> = {}): Mapping {
  const { lower = (value: string) => value, lift = (raw: string) => raw, input = output } = codec;
  const order = accessor.endsWith('8') ? '' : ', true';
  return {
    output,
    input,
    lower,
    lift,
    load: (at) => lift(`memory().get${accessor}(${at}${order})`),
    store: (at, value, name) => `memory().set${accessor}(${at}, ${lower(value, name)}${order})`,
  };
}

function pointerTo(target: string): Mapping {
  const name = target.startsWith('amble') ? pascalCase(target) : target;
  const type = target === 'void' ? 'Ptr<unknown>' : `Ptr<'${name}'>`;
  return scalar('Int32', type, { lift: (raw) => `(${raw} as ${type})` });
}

function struct(name: string): Mapping {
  return {
    struct: name,
    output: name,
    input: `${name}Init`,
    load: (at) => `${name}.read((${at}) as Ptr<'${name}'>)`,
    store: (at, value, field) => `${name}.write((${at}) as Ptr<'${name}'>, ${value}, ${field})`,
    lower: (value, field) => `${name}.of(${value}, ${field})`,
    lift: (raw) => `${name}.read(${raw} as Ptr<'${name}'>)`,
  };
}

/** A shorter one may be given, and leaves the rest as it was. */
function array(item: Mapping, element: string, length: number): Mapping {
  const stride = element === 'double' ? 8 : Number(/\d+/.exec(element)) / 8;
  const place = (at: string) => `${at} + ${stride} * index`;
  const refuse = () => {
    throw new Error('C passes no array by value');
  };
  return {
    output: `${item.output}[]`,
    input: `ArrayLike<${item.input}>`,
    load: (at) => `Array.from({ length: ${length} }, (_, index) => ${item.load(place(at))})`,
    store: (at, value, name) =>
      `for (let index = atMost(${value}, ${length}, ${name}); index-- > 0; ) { const item = ${value}[index]!; ${item.store(place(at), 'item', name)}; }`,
    lower: refuse,
    lift: refuse,
  };
}

export function mapType(api: Api, declared: string): Mapping {
  const type = declared.replace(/\bconst\b/g, '').trim();
  const [, element, length] = /^(.*)\[(\d+)\]$/.exec(type) ?? [];
  if (element) return array(mapType(api, element), element, Number(length));
  if (type.endsWith('**')) return pointerTo('pointer');
  if (type.endsWith('*')) return pointerTo(type.slice(0, -1).trim());
  if (type === 'amble_status') return pointerTo('amble_error');
  if (type === 'double') {
    return scalar('Float64', 'number', {
      lower: (value, name) =>
        `(typeof ${value} === 'number' ? ${value} : notANumber(${value}, ${name}))`,
    });
  }
  if (type === 'bool') {
    return scalar('Uint8', 'boolean', {
      lower: (value) => `(${value} ? 1 : 0)`,
      lift: (raw) => `(${raw} !== 0)`,
    });
  }
  if (type === 'uint64_t') {
    return scalar('BigUint64', 'bigint', {
      input: 'number | bigint',
      lower: (value, name) => `bits(${value}, ${name})`,
      lift: (raw) => `BigInt.asUintN(64, ${raw})`,
    });
  }
  const integer = INTEGERS[type];
  if (integer) {
    const [accessor, min, max] = integer;
    return scalar(accessor, 'number', {
      lower: (value, name) => `integer(${value}, ${min}, ${max}, ${name})`,
    });
  }
  const name = pascalCase(type);
  if (api.structs.some((known) => known.name === type)) return struct(name);
  if (api.enums.some((known) => known.name === type)) {
    return scalar('Int32', name, {
      lower: (value, field) => `${name}.value(${value}, ${field})`,
      lift: (raw) => `${name}.name(${raw})`,
    });
  }
  throw new Error(`the C type "${declared}" has no mapping to TypeScript`);
}
