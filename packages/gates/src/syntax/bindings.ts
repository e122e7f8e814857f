import { groupBy } from '../group-by.ts';
import { bisect } from './bisect.ts';
import { memoise } from './memoise.ts';
import type { Node } from './node.ts';
import { parametersOf } from './structure.ts';

export interface Binding {
  name: string;
  value: Node;
  node: Node;
}

const HOLDS_BINDINGS = /_declaration$|^(export_statement|expression_statement|var_spec_list)$/;

/** The names that a statement gives a value to. */
export function bindingsIn(node: Node): Binding[] {
  if (node.kind !== 'binding' && !/^assignment(_expression|_statement)?$/.test(node.type)) {
    return HOLDS_BINDINGS.test(node.type) && (!node.kind || node.kind === 'wrapper')
      ? node.parts.flatMap(bindingsIn)
      : [];
  }
  const target = node.field('name') ?? node.field('pattern') ?? node.field('left');
  const value = node.field('value') ?? node.field('right');
  if (!target || !value) return [];
  const names = /^(expression|pattern)_list$/.test(target.type) ? target.parts : [target];
  const values = value.type === 'expression_list' ? value.parts : [value];
  return names.flatMap((name, index) =>
    name.kind === 'name' ? [{ name: name.text, value: values[index] ?? value, node }] : [],
  );
}

/** Where a name last got its value before this use, if that can be seen in the file. */
export function bindingOf(use: Node, name = use.kind === 'name' ? use.text : ''): Binding | undefined {
  if (!name) return undefined;
  for (let scope = use.parent; scope; scope = scope.parent) {
    if (scope.kind === 'function' && parametersOf(scope).includes(name)) return undefined;
    if (scope.kind !== 'block' && scope.kind !== 'if') continue;
    const candidates = bindingsOfScope(scope).get(name);
    if (!candidates) continue;
    const isHoisted = use.closest('function')?.contains(scope) === false;
    const binding = isHoisted
      ? candidates.findLast(({ node }) => !node.contains(use))
      : candidates[bisect(candidates, ({ node }) => node.end > use.start) - 1];
    if (binding) return binding;
  }
  return undefined;
}

/** As `bindingOf`, but only if nothing else can assign to the name. */
export function soleBindingOf(use: Node): Binding | undefined {
  const binding = bindingOf(use);
  return binding && isSole(binding) ? binding : undefined;
}

const isSole = memoise((binding: Binding): boolean => {
  const { node } = binding;
  const isDeclaration = node.kind === 'binding' || node.file.language.name === 'python';
  const scope = (isDeclaration && (node.closest('function') ?? node.closest('block'))) || node.file.root;
  const rest = node.file.text.slice(scope.start, node.start) + node.file.text.slice(node.end, scope.end);
  const name = `(?<![\\w$])${binding.name.replaceAll('$', '\\$')}(?![\\w$])`;
  const assigned = `${name}\\s*(?:[-+*/|&^%:?]{0,2}=(?![=>])|\\+\\+|--)|${name}[\\w ,\\])}]{0,80}? (?::?=|in|of) `;
  const lent = `(?:[^&]&|&mut |\\+\\+|--| as )${name}`;
  return isDeclaration && !new RegExp(`${assigned}|${lent}`).test(rest);
});

/** The expression that a name stands for, or else the node itself. */
export function resolved(node: Node, hops = 4): Node {
  const value = hops > 0 ? bindingOf(node.bare)?.value : undefined;
  return value ? resolved(value, hops - 1) : node.bare;
}

const bindingsOfScope = memoise(
  (scope: Node): Map<string, Binding[]> => groupBy(scope.parts.flatMap(bindingsIn), ({ name }) => name),
);
