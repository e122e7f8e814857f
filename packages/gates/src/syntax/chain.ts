import type { Node } from './node.ts';

/** One step of `expect(x).not.toBe(y)`. */
export interface Link {
  name: string;
  /** Undefined unless this step is called. */
  args?: Node[] | undefined;
  /** The expression up to and including this step. */
  node: Node;
}

const SEE_THROUGH = /^(generic_function|generic_type|decorator|attribute_item|inner_attribute_item|try_expression)$/;

/** Flattens a name, a member access, a call or an annotation. A step that is none of these has an empty name. */
export function chainOf(expression: Node): Link[] {
  const node = expression.bare;
  const [first] = node.parts;
  if (!first) return [{ name: node.kind === 'name' ? node.text.replace(/!$/, '') : '', node }];
  if (SEE_THROUGH.test(node.type)) return chainOf(first);
  if (node.kind === 'call' || isAnnotation(node)) return callChain(node, first);
  if (node.kind === 'member') return [...chainOf(first), { name: node.parts.at(-1)?.text ?? '', node }];
  const index = node.type === 'subscript_expression' ? node.field('index') : undefined;
  if (index?.kind === 'string') return [...chainOf(first), { name: index.text.slice(1, -1), node }];
  return [{ name: '', node }];
}

/** A chain's names, joined with dots in every language: `std.process.exit`. */
export function pathOf(expression: Node): string {
  return chainOf(expression)
    .map(({ name }) => name)
    .join('.');
}

export function argumentsOf(call: Node): Node[] {
  return chainOf(call).at(-1)?.args ?? [];
}

/** The value given for `name` among keyword arguments, or in an object of options. */
export function optionOf(args: readonly Node[], name: string): Node | undefined {
  const entries = args.flatMap((arg) => (arg.bare.kind === 'record' ? arg.bare.parts : arg));
  const entry = entries.find((part) => (part.kind === 'pair' ? part.parts[0]?.code : part.text) === name);
  return entry?.kind === 'pair' ? entry.parts.at(-1) : entry?.parent?.kind === 'record' ? entry : undefined;
}

/** The calls below `scope` to a function or method whose own name matches. */
export function callsTo(scope: Node, name: RegExp): Node[] {
  return scope.search(name).flatMap((node) => {
    const call = node.kind === 'name' ? node.closest('call') : undefined;
    const args = call?.parts.at(-1);
    const isCallee =
      call && args && node.end <= args.start && chainOf(call).at(-1)?.name === node.text.replace('!', '');
    return isCallee ? [call] : [];
  });
}

function isAnnotation({ type, file }: Node): boolean {
  return /annotation$/.test(type)
    ? file.language.name === 'java'
    : type === 'attribute' && file.language.name === 'rust';
}

function callChain(node: Node, callee: Node): Link[] {
  const list = node.field('arguments') ?? node.parts.find(({ type }) => type === 'token_tree');
  const args = list && /^(template_string|generator_expression)$/.test(list.type) ? [list] : (list?.parts ?? []);
  if (node.type === 'method_invocation') {
    const receiver = node.field('object');
    return [...(receiver ? chainOf(receiver) : []), { name: node.field('name')?.text ?? '', args, node }];
  }
  const links = chainOf(callee);
  const last = links.at(-1);
  return !last?.name || last.args
    ? [...links, { name: '', args, node }]
    : links.with(-1, { name: last.name, args, node });
}
