/** Writes the safe Rust crate's types, and every call that follows the headers' conventions. */
import { LENT, parseType, type Argument, type Call, type Member, type Model } from './model.js';
import { pascalCase } from './names.js';
import { rustConstant, rustDoc } from './rust-sys.js';
import { fromC, MINT, safeName, safeType, toC, typesSource } from './rust-types.js';

/** What one argument adds to a function: a parameter, a statement before the call, and so on. */
interface Piece {
  parameter?: string;
  before?: string;
  passed: string;
  after?: string;
  result?: { type: string; value: string };
}

function piece(model: Model, { role, type, base, ...argument }: Argument, isSelf: boolean): Piece {
  const name = safeName(argument.name);
  const safe = safeType(model, type);
  const own = isSelf ? 'self' : name;
  const declare = (kind: string) => (isSelf ? `${kind}self` : `${name}: ${kind}${safe}`);
  switch (role) {
    case 'world':
    case 'lent':
      return { parameter: type.startsWith('const') ? '&self' : '&mut self', passed: 'self.raw' };
    case 'value':
      if (MINT[base])
        return {
          parameter: `${name}: impl Into<${safe}>`,
          before: `let ${name} = cast(${name}.into());`,
          passed: name,
        };
      return { parameter: declare(''), passed: toC(model, type, own) };
    case 'in':
      return { parameter: declare('&'), passed: `&${toC(model, base, `(*${own})`)}` };
    case 'optional':
      return {
        parameter: `${name}: Option<&${safe}>`,
        before: `let ${name} = ${name}.map(|given| ${toC(model, base, '(*given)')});`,
        passed: `or_null(&${name})`,
      };
    case 'filter':
      return {
        parameter: "filter: Option<&Filter<'_>>",
        before: 'let filter = filter.map(Filter::to_c);',
        passed: 'or_null(&filter)',
      };
    case 'slice':
      return {
        parameter: `${name}: &[${base === 'void' ? 'u8' : safe}]`,
        passed: `${name}.as_ptr().cast(), ${name}.len()`,
      };
    case 'save':
      return { parameter: 'out: &mut Vec<u8>', passed: 'buffer, capacity, size' };
    case 'hits':
      return { parameter: `out: &mut Vec<${safe.replace('Hits', 'Hit')}>`, passed: 'hits.cast()' };
    case 'inout':
      return {
        parameter: declare('&mut '),
        before: `let mut c_${name} = ${toC(model, base, `(*${own})`)};`,
        passed: `&mut c_${name}`,
        after: `*${own} = ${fromC(model, base, `c_${name}`)};`,
      };
    case 'out': {
      const value = fromC(model, base, name);
      return {
        before: `let mut ${name}${model.struct(base) ? `: sys::${base}` : ''} = zeroed();`,
        passed: `&mut ${name}`,
        result: model.mayMiss(base)
          ? { type: `Option<${safe}>`, value: `${name}.hit.then(|| ${value})` }
          : { type: safe, value },
      };
    }
  }
}

function callSource(model: Model, call: Call, name: string, hasSelf: boolean): string {
  const pieces = call.arguments.map((each, at) =>
    piece(model, each, hasSelf && at === 0 && each.base === call.owner),
  );
  const all = (part: 'parameter' | 'before' | 'passed' | 'after') =>
    pieces.flatMap((each) => each[part] ?? []);
  const has = (role: Argument['role']) => call.arguments.some((each) => each.role === role);
  const invoke = `sys::${call.name}(${all('passed').join(', ')})`;
  const results = pieces.flatMap(({ result }) => result ?? []);
  const fails = call.returns === 'amble_status';
  let statement = fails ? `check(${invoke})?;` : `${invoke};`;
  if (has('save')) statement = `save(out, |buffer, capacity, size| ${invoke})?;`;
  if (has('hits')) statement = `all_hits(out, |hits| ${invoke})?;`;
  if (!fails && call.returns !== 'void') {
    statement = `let returned = ${invoke};`;
    const [type, value] = [safeType(model, call.returns), fromC(model, call.returns, 'returned')];
    const found = { type: `Option<${type}>`, value: `(returned.index != 0).then(|| ${value})` };
    const [only] = results;
    if (type === 'bool' && only)
      results[0] = { type: `Option<${only.type}>`, value: `returned.then(|| ${only.value})` };
    else results.unshift(call.returns.endsWith('_id') ? found : { type, value });
  }
  const joined = (part: 'type' | 'value') =>
    results.length === 1
      ? (results[0]?.[part] ?? '')
      : `(${results.map((each) => each[part]).join(', ')})`;
  return `${rustDoc(call)}#[doc(alias = "${call.name}")]
pub fn ${name}(${all('parameter').join(', ')}) -> ${fails ? `Result<${joined('type')}>` : joined('type')} {
unsafe {
${[...all('before'), statement, ...all('after')].join('\n')}
${fails ? `Ok(${joined('value')})` : joined('value')}
}
}`;
}

function accessorsSource(model: Model, field: Member): string {
  const { base, isConst, pointers } = parseType(field.type);
  const [name, type] = [field.name, safeType(model, field.type)];
  const place = `(*self.raw).${name}`;
  const value = pointers > 0 ? `(*${place})` : place;
  const getter = `${rustDoc(field)}pub fn ${name}(&self) -> ${type} { unsafe { ${fromC(model, base, value)} } }`;
  if (isConst) return getter;
  if (pointers > 0)
    return `${getter}\npub fn ${name}_mut(&mut self) -> &mut ${type} { unsafe { &mut *${place}.cast() } }`;
  const [given, taken] = MINT[base] ? [`impl Into<${type}>`, 'value.into()'] : [type, 'value'];
  return `${getter}\npub fn set_${name}(&mut self, value: ${given}) { unsafe { ${place} = ${toC(model, base, taken)} } }`;
}

export function rustSource(model: Model, calls: Call[]): string {
  const functions = calls.map((call) => {
    if (!call.owner || MINT[call.owner])
      return callSource(model, call, call.name.replace(/^amble_?/, ''), false);
    if (call.owner === LENT)
      return `impl Tick<'_> {\n${callSource(model, call, call.method, true)}\n}`;
    const target = call.owner === 'shared' ? '<D> BaseWorld<D>' : ` ${pascalCase(call.owner)}`;
    return `impl${target} {\n${callSource(model, call, call.method.replace(/^box$/, 'cuboid'), true)}\n}`;
  });
  const limits = model.api.constants.filter(({ name }) => !/_VERSION_|_PI$/.test(name));
  return [
    '// Generated from the C headers by tools/generator. Do not edit.',
    ...limits.map(({ name, value }) => rustConstant(name.replace(/^AMBLE2?_/, ''), value)),
    typesSource(model),
    ...model.lentFields().map((field) => `impl Tick<'_> {\n${accessorsSource(model, field)}\n}`),
    ...functions,
    '',
  ].join('\n');
}
