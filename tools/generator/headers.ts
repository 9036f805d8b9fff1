/** Reads the C API from clang's syntax tree, so that no layout or signature is written twice. */
import { clang } from './clang.js';

export interface Variable {
  name: string;
  /** As C declares it, such as `const amble_filter *`. */
  type: string;
}

export interface Documented {
  name: string;
  comment: string;
}

export interface Field extends Variable, Documented {
  offset: number;
}

export interface Struct extends Documented {
  size: number;
  fields: Field[];
}

export interface Enum extends Documented {
  members: (Documented & { value: number })[];
}

export interface Prototype extends Documented {
  returns: string;
  parameters: Variable[];
}

export interface Api {
  structs: Struct[];
  /** Structs that are only ever pointed to. */
  opaques: Documented[];
  enums: Enum[];
  /** Names for the types of functions. */
  signatures: (Variable & Documented)[];
  prototypes: Prototype[];
  /** The macros that are plain numbers. */
  constants: { name: string; value: string }[];
}

/** Which header to read, and for which processor sizes and offsets are worked out. */
export interface Source {
  header: string;
  target: string;
}

const PUBLIC: Source = { header: 'include/amble/amble.h', target: 'x86_64-linux-gnu' };

interface SyntaxNode {
  kind: string;
  name?: string;
  text?: string;
  value?: string;
  type?: { qualType: string };
  inner?: SyntaxNode[];
}

const compile = ({ header, target }: Source, flags: string[], more = '') =>
  clang(
    [`--target=${target}`, '-ffreestanding', ...flags, '-xc', '-'],
    `#include "${header}"\n${more}`,
  );

function parse(source: Source, more = ''): SyntaxNode[] {
  const flags = ['-fsyntax-only', '-fparse-all-comments', '-Xclang', '-ast-dump=json'];
  const tree = JSON.parse(compile(source, flags, more)) as SyntaxNode;
  return (tree.inner ?? []).filter((node) => /^(amble2?|host)_/.test(node.name ?? ''));
}

const children = (node: SyntaxNode, kind: string) =>
  (node.inner ?? []).filter((child) => child.kind === kind);

const descendants = (node: SyntaxNode): SyntaxNode[] => [
  node,
  ...(node.inner ?? []).flatMap(descendants),
];

const variable = (node: SyntaxNode): Variable => ({
  name: node.name ?? '',
  type: node.type?.qualType.replaceAll('_Bool', 'bool') ?? '',
});

const documented = (node: SyntaxNode): Documented => ({
  name: node.name ?? '',
  comment: children(node, 'FullComment')
    .flatMap(descendants)
    .flatMap((part) => part.text?.trim() ?? [])
    .join(' '),
});

/** Has clang work out each integer expression. */
function evaluate(source: Source, expressions: string[]): (expression: string) => number {
  const members = expressions.map((expression, index) => `value_${index} = ${expression}`);
  const answers = parse(source, `enum amble_answers { ${members.join(',\n')} };`).at(-1)?.inner;
  const values = (answers ?? []).map((each) => descendants(each).find(({ value }) => value)?.value);
  return (expression) => {
    const value = values[expressions.indexOf(expression)];
    if (value === undefined) throw new Error(`clang gave no value for ${expression}`);
    return Number(value);
  };
}

function prototype(node: SyntaxNode): Prototype {
  const { type } = variable(node);
  const parameters = children(node, 'ParmVarDecl').map(variable);
  return { ...documented(node), returns: type.slice(0, type.indexOf('(')).trim(), parameters };
}

const constantsOf = (source: Source) =>
  [
    ...compile(source, ['-E', '-dM']).matchAll(/^#define (AMBLE2?_\w+) ([\d.e]+|UINT64_MAX)$/gm),
  ].map(([, name = '', value = '']) => ({ name, value }));

export function readApi(source = PUBLIC): Api {
  const nodes = parse(source);
  const all = (kind: string) => nodes.filter((node) => node.kind === kind);
  const withParts = (kind: string, partKind: string) =>
    all(kind)
      .map((node) => ({ ...documented(node), parts: children(node, partKind) }))
      .filter(({ parts }) => parts.length > 0);
  const structs = withParts('RecordDecl', 'FieldDecl');
  const enums = withParts('EnumDecl', 'EnumConstantDecl');
  const aliases = all('TypedefDecl').map((node) => ({ ...variable(node), ...documented(node) }));
  const offsetOf = (struct: string, field: SyntaxNode) =>
    `offsetof(${struct}, ${field.name ?? ''})`;
  const valueOf = evaluate(source, [
    ...structs.map(({ name }) => `sizeof(${name})`),
    ...structs.flatMap(({ name, parts }) => parts.map((field) => offsetOf(name, field))),
    ...enums.flatMap(({ parts }) => parts.map((member) => member.name ?? '')),
  ]);
  return {
    structs: structs.map(({ name, comment, parts }) => ({
      name,
      comment,
      size: valueOf(`sizeof(${name})`),
      fields: parts.map((field) => ({
        ...variable(field),
        ...documented(field),
        offset: valueOf(offsetOf(name, field)),
      })),
    })),
    opaques: aliases.filter(
      ({ name, type }) => type === `struct ${name}` && !structs.some((each) => each.name === name),
    ),
    enums: enums.map(({ name, comment, parts }) => ({
      name,
      comment,
      members: parts.map((member) => ({
        ...documented(member),
        value: valueOf(member.name ?? ''),
      })),
    })),
    signatures: aliases.filter(({ type }) => type.endsWith(')')),
    prototypes: all('FunctionDecl').map(prototype),
    constants: constantsOf(source),
  };
}
