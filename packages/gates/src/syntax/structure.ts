import { bisect } from './bisect.ts';
import { memoise } from './memoise.ts';
import type { Node } from './node.ts';

const ENVELOPES = /^(expression_statement|await_expression|decorated_definition|export_statement)$/;
const DECLARATION_LISTS = /^(lexical|variable|field|var|const|type|constant)_declaration$/;

export interface Span {
  start: number;
  end: number;
}

/** The decorators, annotations or attributes of a definition. */
export function attributesOf(node: Node): Node[] {
  if (node.parent?.type === 'decorated_definition') return node.parent.parts.filter(({ type }) => type === 'decorator');
  if (node.file.language.name === 'rust') return leadingAttributes(node);
  const modifiers = node.parts[0]?.type === 'modifiers' ? node.parts[0].parts : [];
  return [...modifiers, ...node.parts.filter(({ type }) => type === 'decorator')];
}

/** The nodes that make up a definition: its whole statement, after any attributes that stand beside it. */
export function extentOf(node: Node): Node[] {
  const { parent } = node;
  const alone = (list: Node): boolean => list.parts.filter(({ type }) => type === node.type).length === 1;
  if (parent && (ENVELOPES.test(parent.type) || (DECLARATION_LISTS.test(parent.type) && alone(parent)))) {
    return extentOf(parent);
  }
  return node.file.language.name === 'rust' ? [...leadingAttributes(node), node] : [node];
}

export function spanOf(node: Node): Span & { line: number; endLine: number } {
  const extent = extentOf(node);
  const [first = node, last = node] = [extent[0], extent.at(-1)];
  return { start: first.start, end: last.end, line: first.line, endLine: last.endLine };
}

export function textOf(node: Node): string {
  const { start, end } = spanOf(node);
  return node.file.text.slice(start, end);
}

/** What a body does, without its documentation. A body that is one expression is that expression. */
export function statementsOf(body: Node | undefined): Node[] {
  const statements = body?.kind === 'block' ? body.parts : body ? [body] : [];
  const idle = (node: Node): boolean =>
    /^(pass_statement|empty_statement|ellipsis)$/.test(node.bare.type) ||
    (node.bare.kind === 'string' && node.type === 'expression_statement');
  return statements.filter((statement) => !idle(statement));
}

export function nameOf(node: Node | undefined): string {
  return node?.field('name')?.text ?? '';
}

/** The names of a function's parameters. */
export const parametersOf = memoise((fn: Node): string[] => {
  const list = fn.field('parameters') ?? fn.field('parameter');
  const parameters = list?.kind === 'name' ? [list] : (list?.parts ?? []);
  return parameters.flatMap((parameter) => {
    if (parameter.type === 'parameter_declaration') {
      return parameter.parts.filter(({ type }) => type === 'identifier').map(({ text }) => text);
    }
    const pattern = parameter.field('name') ?? parameter.field('pattern') ?? parameter.field('left') ?? parameter;
    const target = pattern.type === 'typed_parameter' ? (pattern.parts[0] ?? pattern) : pattern;
    return target.find(({ kind }) => kind === 'name').map(({ text }) => text);
  });
});

/** The operator and operands of a binary expression. Python's chained comparisons have more than two. */
export function operation(node: Node): { operator: string; left: Node; right: Node } | undefined {
  const [left, right, more] = node.kind === 'binary' ? node.parts : [];
  if (!left || !right || more) return undefined;
  const between = node.file.text.slice(left.end, right.start).replace(/\/\*.*?\*\/|(\/\/ |#).*|\\/g, '');
  return { operator: between.replace(/\s+/g, ' ').trim(), left: left.bare, right: right.bare };
}

/** The operand of `!x` or `not x`. */
export function negatedIn(node: Node): Node | undefined {
  return node.kind === 'unary' && /^(!|not\b)/.test(node.text) ? node.parts[0]?.bare : undefined;
}

function leadingAttributes(node: Node): Node[] {
  const siblings = node.parent?.parts ?? [];
  const end = bisect(siblings, ({ start }) => start >= node.start);
  let start = end;
  while (siblings[start - 1]?.type === 'attribute_item') start--;
  return siblings.slice(start, end);
}
