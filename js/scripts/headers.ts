/** Reads the C API from clang's syntax tree, so that no layout or signature is written twice. */
import { clang } from './clang.js';

export interface Variable {
  name: string;
  type: string;
}

export interface Field extends Variable {
  offset: number;
  comment: string;
}

export interface Struct {
  name: string;
  size: number;
  fields: Field[];
}

export interface Enum {
  name: string;
  members: { name: string; value: number }[];
}

export interface Prototype {
  name: string;
  returns: string;
  parameters: Variable[];
}

export interface Api {
  structs: Struct[];
  enums: Enum[];
  prototypes: Prototype[];
}

interface SyntaxNode {
  kind: string;
  name?: string;
  text?: string;
  value?: string;
  completeDefinition?: boolean;
  type?: { qualType: string };
  inner?: SyntaxNode[];
}

function parse(extraSource = ''): SyntaxNode[] {
  const flags = ['-fsyntax-only', '-fparse-all-comments', '-Xclang', '-ast-dump=json', '-xc', '-'];
  const tree = JSON.parse(clang(flags, `#include "glue.h"\n${extraSource}`)) as SyntaxNode;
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
  type: node.type?.qualType ?? '',
});

const commentOf = (node: SyntaxNode) =>
  descendants(node)
    .flatMap((part) => part.text?.trim() ?? [])
    .join(' ');

/** Has clang work out each integer expression. */
function evaluate(expressions: string[]): (expression: string) => number {
  const members = expressions.map((expression, index) => `value_${index} = ${expression}`);
  const answers = parse(`enum amble_answers { ${members.join(',\n')} };`).at(-1)?.inner ?? [];
  const values = answers.map((answer) => descendants(answer).find((node) => node.value)?.value);
  return (expression) => {
    const value = values[expressions.indexOf(expression)];
    if (value === undefined) throw new Error(`clang gave no value for ${expression}`);
    return Number(value);
  };
}

function prototype(node: SyntaxNode): Prototype {
  const { name, type } = variable(node);
  const parameters = children(node, 'ParmVarDecl').map(variable);
  return { name, returns: type.slice(0, type.indexOf('(')).trim(), parameters };
}

export function readApi(): Api {
  const nodes = parse();
  const named = (kind: string, childKind: string) =>
    nodes
      .filter((node) => node.kind === kind && children(node, childKind).length > 0)
      .map((node) => ({ name: node.name ?? '', parts: children(node, childKind) }));
  const structs = named('RecordDecl', 'FieldDecl');
  const enums = named('EnumDecl', 'EnumConstantDecl');
  const offsetOf = (struct: string, field: SyntaxNode) =>
    `offsetof(${struct}, ${field.name ?? ''})`;
  const valueOf = evaluate([
    ...structs.map(({ name }) => `sizeof(${name})`),
    ...structs.flatMap(({ name, parts }) => parts.map((field) => offsetOf(name, field))),
    ...enums.flatMap(({ parts }) => parts.map((member) => member.name ?? '')),
  ]);
  return {
    structs: structs.map(({ name, parts }) => ({
      name,
      size: valueOf(`sizeof(${name})`),
      fields: parts.map((field) => ({
        ...variable(field),
        offset: valueOf(offsetOf(name, field)),
        comment: commentOf(field),
      })),
    })),
    enums: enums.map(({ name, parts }) => ({
      name,
      members: parts.map(({ name = '' }) => ({ name, value: valueOf(name) })),
    })),
    prototypes: nodes.filter((node) => node.kind === 'FunctionDecl').map(prototype),
  };
}
