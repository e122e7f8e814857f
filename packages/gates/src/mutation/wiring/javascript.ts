import { switchCode } from '@pan/runners/trials';
import type { Node } from '../../syntax/node.ts';
import type { Splice } from '../../syntax/splice.ts';
import { isStatement } from '../operators/statement.ts';
import { type Choice, countInBody, hostAt, insert, type Wiring } from './wiring.ts';

const STATEMENT: Choice = {
  open: '',
  before: (isOn) => `if (${isOn}) `,
  after: () => ' else ',
  otherwise: '',
  close: '',
};
/** Parentheses would cut an optional chain short, and come between a literal and its `as const`. */
const CONTINUES = /^(member|call|subscript|non_null|as)_expression$/;

export const javascript: Wiring = {
  hostOf(node) {
    if (isStatement(node)) return hostAt(node, STATEMENT);
    const host = wholeChain(node);
    // A line that began with a parenthesis would call the line before it.
    const isFirst = host.ancestors.some(({ type, start }) => type === 'expression_statement' && start === host.start);
    // This keeps the types that other files see.
    const cast = /\.[cm]?tsx?$/.test(node.file.path) ? ' as never' : '';
    const open = isFirst ? '0, (' : '(';
    return hostAt(host, {
      open,
      before: (isOn) => `${isOn} ? ((`,
      after: () => `)${cast}) : `,
      otherwise: '(',
      close: '))',
    });
  },
  callee: (name) => name,
  counter: countInBody,
  definition: ({ text }, options) => [
    withoutTypeChecks(text),
    insert(text.length, `\n;${switchCode('cjs', options)}\n`),
  ],
};

function wholeChain(node: Node): Node {
  const { parent } = node;
  return parent && CONTINUES.test(parent.type) && parent.parts[0] === node ? wholeChain(parent) : node;
}

/** It is the tests that are on trial, so a mutant runs whatever the type checker would say. */
export function withoutTypeChecks(text: string): Splice {
  return insert(/^\uFEFF?(?:#!.*\r?\n)?/.exec(text)?.[0].length ?? 0, '// @ts-nocheck\n');
}
