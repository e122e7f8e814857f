import type { Node } from '../../syntax/node.ts';
import { type Operator, swapSigns, swaps } from './operator.ts';

const SIGNS = swaps({
  '+': ['-'],
  '-': ['+'],
  '*': ['/'],
  '/': ['*'],
  '//': ['*'],
  '%': ['*'],
  '<<': ['>>'],
  '>>': ['<<'],
  '+=': ['-='],
  '-=': ['+='],
  '*=': ['/='],
  '/=': ['*='],
  '//=': ['*='],
  '%=': ['*='],
});

export const arithmetic: Operator = {
  name: 'arithmetic',
  mutate(node) {
    if (/^(update_expression|inc_statement|dec_statement)$/.test(node.type))
      return [node.text.replace(/^(\+\+|--)|(\+\+|--)$/, (sign) => (sign === '++' ? '--' : '++'))];
    if (node.kind === 'unary') return node.text.startsWith('-') ? [node.text.slice(1)] : [];
    const isSum = node.kind === 'binary' || node.kind === 'assignment';
    return isSum && !node.parts.some(isText) ? swapSigns(node, SIGNS) : [];
  },
};

/** Joining or formatting text is no arithmetic. */
function isText({ bare }: Node): boolean {
  return bare.kind === 'string' || (bare.kind === 'binary' && bare.parts.some(isText));
}
