import { switchCode } from '@pan/runners/trials';
import type { Node } from '../../syntax/node.ts';
import { isStatement } from '../operators/statement.ts';
import { type Choice, hostAt, insert, type Wiring } from './wiring.ts';

const EXPRESSION: Choice = {
  open: '(',
  before: () => '(',
  after: (isOn) => `) if ${isOn} else `,
  otherwise: '(',
  close: '))',
};

export const python: Wiring = {
  hostOf(mutated) {
    const node = (mutated.kind === 'assignment' && mutated.parent) || mutated;
    if (!isStatement(node)) return hostAt(node, EXPRESSION);
    const { text } = node.file;
    const indent = text.slice(text.lastIndexOf('\n', node.start) + 1, node.start);
    if (indent.trim() !== '' || /^\s*;/.test(text.slice(node.end, node.end + 80))) return undefined;
    return hostAt(node, {
      open: '',
      before: (isOn) => `if ${isOn}: `,
      // What follows makes it `elif` or `else`.
      after: () => `\n${indent}el`,
      otherwise: 'se: ',
      close: '',
    });
  },
  // Two underscores would be mangled inside a class.
  callee: (name) => name.slice(1),
  counter(node, count) {
    const condition = node.type === 'while_statement' ? node.field('condition') : undefined;
    return condition && { start: condition.start, end: condition.end, open: ` ${count} or (`, close: ')' };
  },
  definition({ root }, options) {
    const first = root.parts.find((node) => !isPreamble(node));
    return [insert(first?.start ?? 0, `${switchCode('py', { ...options, name: options.name.slice(1) })}\n`)];
  },
};

function isPreamble(node: Node): boolean {
  return node.type === 'future_import_statement' || /string$/.test(node.bare.type);
}
