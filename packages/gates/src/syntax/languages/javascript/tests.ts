import { resolved } from '../../bindings.ts';
import { callsTo, chainOf, type Link } from '../../chain.ts';
import { isPlainString, stringValue } from '../../code.ts';
import { appliesWhen, isNeverCalled, isReached, iterableOf } from '../../flow.ts';
import type { Node } from '../../node.ts';
import { parametersOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { Mark, Test } from '../../types.ts';
import { type Definer, definersOf } from './definers.ts';
import { bodyMarks, declaredMarks } from './marks.ts';

type Group = Pick<Test, 'titles' | 'marks' | 'tables' | 'dynamicName'> & {
  /** The parameter of an enclosing test, whose `test` method starts a subtest. */
  context?: string | undefined;
};

export function tests(file: Syntax): Test[] {
  const { mentioned, recognise } = definersOf(file);
  const found: Test[] = [];

  function visit(node: Node, group: Group): void {
    if (node.kind === 'string' || node.type === 'import_statement' || !mentioned.test(node.text)) return;
    const links = node.type === 'call_expression' ? chainOf(node) : [];
    const definer = recognise(links, group.context);
    if (definer) {
      define(node, links, definer, group);
      return;
    }
    const table =
      node.kind === 'loop' ? iterableOf(node) : links.at(-1)?.name === 'forEach' ? links.at(-2)?.node : undefined;
    const inner = table ? { ...group, tables: [...group.tables, table] } : group;
    for (const part of node.parts) visit(part, inner);
  }

  function define(node: Node, links: Link[], definer: Definer, group: Group): void {
    const args = links.at(-1)?.args ?? [];
    const fn = args.map((arg) => arg.bare).findLast(({ kind }) => kind === 'function') ?? namedCallback(args);
    const body = fn?.kind === 'function' ? fn.field('body') : fn;
    const title = args[0] && (args[0].kind === 'name' ? resolved(args[0]) : args[0]);
    const tables = links.flatMap(({ name, args }) => (/^(each|for)$/.test(name) ? (args ?? []) : []));
    const inner: Group = {
      titles: [
        ...group.titles,
        title?.kind === 'string' ? stringValue(title) : ((title?.field('name') ?? title)?.code ?? ''),
      ],
      dynamicName: group.dynamicName || tables.length > 0 || !isPlainString(title),
      marks: [...group.marks, ...guardMarks(node), ...declaredMarks(node, definer, args)],
      tables: [...group.tables, ...tables],
    };
    if (definer.kind === 'group') {
      const hooks = body
        ? callsTo(body, /\bbefore(Each|All)?\b/).filter((hook) => hook.closest('function') === fn)
        : [];
      const marks = hooks.flatMap((hook) => bodyMarks(chainOf(hook).at(-1)?.args?.at(-1)));
      if (body) visit(body, { ...inner, marks: [...inner.marks, ...marks] });
      return;
    }
    const pending: Mark[] = body ? bodyMarks(fn) : [{ kind: 'todo', node, applies: 'always' }];
    found.push({ ...inner, marks: [...inner.marks, ...pending], node, body });
    if (fn && body && node.contains(body) && /\b(test|it)[.(]/.test(body.parts.length > 0 ? body.text : '')) {
      visit(body, { ...inner, context: parametersOf(fn)[0] });
    }
  }

  visit(file.root, { titles: [], marks: [], tables: [], dynamicName: false });
  return found;
}

/** `test('name', check)` and `test('name', wrap(...))`. */
function namedCallback(args: readonly Node[]): Node | undefined {
  const last = args.slice(1).findLast(({ kind }) => kind === 'name' || kind === 'call' || kind === 'member');
  if (!last) return undefined;
  const declared = last.kind === 'name' && last.file.declarations.find(({ name }) => name === last.text)?.value;
  return declared && declared.kind === 'function' ? declared : last;
}

/** A test that is defined under a condition, or after a `return`, is skipped without a trace. */
function guardMarks(call: Node): Mark[] {
  const scope = call.closest('function') ?? call.file.root;
  const guard = call.ancestors.find((node) => node === scope || /^(if|ternary|binary)$/.test(node.kind ?? ''));
  if (guard?.field('condition')?.bare.text === 'import.meta.vitest') return [];
  const reached = scope.kind === 'function' && isNeverCalled(scope) ? false : isReached(call, scope);
  if (reached || (reached === undefined && guard === scope)) return [];
  return [
    {
      kind: 'skip',
      node: guard === scope ? call : (guard ?? call),
      applies: appliesWhen(reached === false || undefined),
    },
  ];
}
