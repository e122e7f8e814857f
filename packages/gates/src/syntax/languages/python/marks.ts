import { bindingsIn, resolved } from '../../bindings.ts';
import { chainOf, optionOf, pathOf } from '../../chain.ts';
import { not, truthOf } from '../../constant.ts';
import { appliesWhen, isReached } from '../../flow.ts';
import { markIf, markUnless, skipCalls } from '../../marks.ts';
import { memoise } from '../../memoise.ts';
import type { Node } from '../../node.ts';
import { attributesOf, nameOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { Mark } from '../../types.ts';

const setsTestAttribute = memoise(({ text }: Syntax) => text.includes('.__test__'));

/** The marks on a function or a class, and those on rows of its table, which leave the other rows running. */
export function decoratorMarks(definition: Node): Mark[] {
  const own = attributesOf(definition).flatMap((decorator) => markOf(decorator, decorator));
  const guard = definition.closest('if');
  const hidden = guard && isReached(definition, definition.file.root) === false;
  const switchedOff = setsTestAttribute(definition.file)
    ? definition.file.root.search(new RegExp(`\\b${nameOf(definition)}\\.__test__\\s*=\\s*False`))
    : [];
  return [...own, ...[...(hidden ? [guard] : []), ...switchedOff].map((node) => markIf('skip', node))];
}

/** The marks that a module or a class puts on all of its tests. */
export function scopeMarks(scope: Node): Mark[] {
  const assigned = /pytestmark|__test__/.test(scope.text) ? scope.parts.flatMap(bindingsIn) : [];
  const declared = assigned.flatMap(({ name, value, node }) => {
    if (name === '__test__') return [markUnless('skip', node, value)];
    const marks = name !== 'pytestmark' ? [] : value.bare.kind === 'list' ? value.bare.parts : [value];
    return marks.flatMap((mark) => markOf(mark, node));
  });
  const called = bodyMarks(scope).flatMap((mark) => {
    const fn = mark.node.closest('function');
    if (!fn) return mark.node.closest('block') === scope || !mark.node.closest('class') ? [mark] : [];
    const isSetUp =
      /^set_?up/i.test(nameOf(fn)) || attributesOf(fn).some(({ text }) => /autouse\s*=\s*True/.test(text));
    return isSetUp && fn.closest('block') === scope ? bodyMarks(fn.field('body')) : [];
  });
  return [...declared, ...called];
}

export function bodyMarks(body: Node | undefined): Mark[] {
  if (!body) return [];
  const raised = body
    .search(/\braise\s+[\w.]*(SkipTest|skip\.Exception)/)
    .filter(({ type }) => type === 'raise_statement');
  const calls = skipCalls(body, /\b(skip|skipTest|xfail|importorskip)\b/, (path) => {
    const [receiver, method] = path.split('.');
    const isPytest = receiver === 'pytest' || body.file.text.includes(`import pytest as ${receiver}\n`);
    if (method && !isPytest && path !== 'self.skipTest') return false;
    return path.endsWith('importorskip') ? undefined : true;
  });
  return [
    ...calls.filter(({ node }) => node.parent?.type !== 'decorator'),
    ...raised.map((node): Mark => ({ kind: 'skip', node, applies: appliesWhen(isReached(node, body)) })),
  ];
}

function markOf(expression: Node, node: Node): Mark[] {
  if (expression.text.startsWith('@pytest.mark.parametrize')) {
    return expression
      .search(/\bmarks=.*(skip|xfail)/)
      .map((row) => ({ kind: 'skip', node: row, applies: 'sometimes' }));
  }
  const [root, ...rest] = chainOf(expression);
  if (!root) return [];
  const alias = rest.length === 0 ? root.node.find(({ kind }) => kind === 'name')[0] : undefined;
  const meant = alias && resolved(alias) !== alias ? chainOf(resolved(alias)) : [root, ...rest];
  const imported = node.file.imports.flatMap(({ names }) => names).find(({ local }) => local === pathOf(expression));
  const args = meant.at(-1)?.args ?? root.args ?? [];
  const condition = optionOf(args, 'condition') ?? args.find(({ kind }) => kind !== 'pair');
  // pytest evaluates a condition that is given as a string.
  const truth =
    condition?.kind === 'string' ? /^.(True|1).$/.test(condition.text) || undefined : !condition || truthOf(condition);
  switch (imported?.imported ?? meant.at(-1)?.name) {
    case 'skip':
      return [markIf('skip', node)];
    case 'expectedFailure':
      return [markIf('fails', node)];
    case 'skipif':
    case 'skipIf':
      return [{ kind: 'skip', node, applies: appliesWhen(truth) }];
    case 'skipUnless':
      return [{ kind: 'skip', node, applies: appliesWhen(not(truth)) }];
    case 'xfail':
      return [{ kind: 'fails', node, applies: appliesWhen(truth) }];
    default:
      return [];
  }
}
