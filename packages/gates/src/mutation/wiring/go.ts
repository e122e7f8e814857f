import { switchCode } from '@pan/runners/trials';
import type { Node } from '../../syntax/node.ts';
import { isFieldOf } from '../operators/operator.ts';
import { isStatement } from '../operators/statement.ts';
import { countInBody, hostAt, ifElse, insert, type Wiring } from './wiring.ts';

const CHOICE = ifElse((isOn) => isOn);
const IMPORTS = ['os', 'strconv', 'strings', 'sync', 'sync/atomic'].map(
  (path) => `pan${path.split('/').at(-1)} "${path}"`,
);

/** Go has no conditional expression, so whole statements are copied. */
export const go: Wiring = {
  hostOf(node) {
    const statement = [node, ...node.ancestors].find((one) => isStatement(one) || isElseIf(one));
    if (!statement?.parent || statement.parent === node.file.root) return undefined;
    // What a declaration introduces is visible only inside its branch, so the rest of the block goes with it.
    const siblings = statement.parent.parts;
    const copied = statement.type.endsWith('_declaration') ? siblings.slice(siblings.indexOf(statement)) : [statement];
    if (copied.some(hasLabels) || wouldShadow(statement)) return undefined;
    return hostAt({ start: statement.start, end: copied.at(-1)?.end ?? statement.end }, CHOICE);
  },
  callee: (name) => name,
  counter: countInBody,
  definition: ({ root, text }, options) => [
    insert(root.parts.find(({ type }) => type === 'package_clause')?.end ?? 0, `; import (${IMPORTS.join('; ')})`),
    insert(text.length, `\n${switchCode('go', options)}`),
  ],
};

function isElseIf(node: Node): boolean {
  return node.kind === 'if' && isFieldOf(node, 'alternative');
}

function hasLabels(statement: Node): boolean {
  return (
    statement.type === 'fallthrough_statement' || statement.find(({ type }) => type === 'labeled_statement').length > 0
  );
}

/** `a, err := f()` assigns to an `err` of the same block, but inside a branch would make a new one that no closure sees. */
function wouldShadow(statement: Node): boolean {
  const names = statement.type === 'short_var_declaration' ? (statement.field('left')?.parts ?? []) : [];
  const fn = statement.closest('function');
  if (names.length < 2 || !fn) return false;
  const earlier = statement.file.text.slice(fn.field('body')?.start, statement.start);
  const results = fn.field('result')?.text ?? '';
  return names.some(({ text }) => {
    const isShared = new RegExp(`&${text}\\b|\\bfunc\\b[^]*\\b${text}\\b`).test(earlier);
    return text !== '_' && (isShared || new RegExp(`\\b${text}\\b`).test(results));
  });
}
