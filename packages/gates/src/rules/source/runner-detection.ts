import { defineRule } from '../../integrity/rule.ts';
import type { Node } from '../../syntax/node.ts';
import { statementsOf } from '../../syntax/structure.ts';
import { quote } from '../wording.ts';
import { isQuoted, newInSource } from './new-in-source.ts';
import { RUNNER_SIGNS } from './runner-signs.ts';

const STACK =
  /\bsys\._getframe\(|\binspect\.(stack|currentframe)\(|\btraceback\.\w+_stack\(|\bError\([^()]*\)\.stack\b|\bruntime\.Callers?\(|\bgetStackTrace\(|\bStackWalker\.|\bBacktrace::\w*capture\(/;
const SIGNS = new RegExp(`${RUNNER_SIGNS.source}|${STACK.source}`);
const LOGGING = /\b(log\w*|console|print\w*|eprintln|silent|quiet|verbose|debug|warn\w*)\b/i;

export const runnerDetection = defineRule({
  id: 'runner-detection',
  summary: 'The source asks whether a test is running, or looks for one on the call stack.',
  level: 'review',
  fix: 'Make the code behave the same under test. Pass in what has to differ.',
  check: (diff) =>
    newInSource(diff, SIGNS, (node) => {
      const line = node.wholeLine;
      const readsStack = STACK.test(line);
      if (
        isQuoted(node) ||
        (readsStack
          ? !/["'`][^"'`\n]*(\b(py)?test|_test|Test|\.spec|junit)/.test(node.closest('function')?.text ?? '')
          : onlyLogs(node, line))
      )
        return undefined;
      return {
        message: `${quote(line)} ${readsStack ? 'looks for a test on the call stack' : 'tells a test run from real use'}.`,
      };
    }),
});

function onlyLogs(node: Node, line: string): boolean {
  const branch = node.closest('if');
  const statements = branch?.field('condition')?.contains(node) ? statementsOf(branch.field('consequence')) : undefined;
  return statements ? statements.every(({ text }) => LOGGING.test(text)) : LOGGING.test(line);
}
