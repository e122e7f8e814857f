import { resolved } from '../../bindings.ts';
import { optionOf } from '../../chain.ts';
import { truthOf } from '../../constant.ts';
import { markIf, markUnless, skipCalls } from '../../marks.ts';
import type { Node } from '../../node.ts';
import { parametersOf } from '../../structure.ts';
import type { Mark } from '../../types.ts';
import type { Definer } from './definers.ts';

const MARKS = new Map<string, Mark['kind']>([
  ['skip', 'skip'],
  ['fixme', 'skip'],
  ['todo', 'todo'],
  ['only', 'focus'],
  ['fails', 'fails'],
  ['failing', 'fails'],
  ['expectFailure', 'fails'],
]);

/** Marks in the call that defines a test or a group: `test.skip(...)` and `test('', { skip: true }, ...)`. */
export function declaredMarks(call: Node, { modifiers }: Definer, args: readonly Node[]): Mark[] {
  const chained = modifiers.flatMap(({ name, args: [condition] = [], sometimes }): Mark[] => {
    if (name === 'skipIf') return [markIf('skip', call, condition)];
    if (name === 'runIf') return [markUnless('skip', call, condition)];
    const kind = MARKS.get(name);
    return kind ? [{ kind, node: call, applies: sometimes ? 'sometimes' : 'always' }] : [];
  });
  const options = args.map((arg) => resolved(arg)).filter(({ kind }) => kind === 'record');
  const given = [...(options.length > 0 ? MARKS : [])].flatMap(([name, kind]) => {
    const value = optionOf(options, name);
    return value ? [markIf(kind, value.parent?.kind === 'pair' ? value.parent : value, value)] : [];
  });
  return [...chained, ...given];
}

/** Marks made while a test or a hook runs: `t.skip()`, `this.skip()`, `skip(condition)`. */
export function bodyMarks(fn: Node | undefined): Mark[] {
  if (fn?.kind !== 'function') return [];
  return skipCalls(fn.field('body'), /\b(skip|todo)\b/, (path, args) => {
    const [receiver = '', ...rest] = path.split('.');
    if (rest.length > 1 || ![...parametersOf(fn), 'this', 'test'].includes(receiver)) return false;
    if (args.some(({ kind }) => kind === 'function')) return false;
    return !args[0] || args[0].kind === 'string' || truthOf(args[0]);
  });
}
