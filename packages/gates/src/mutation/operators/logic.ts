import type { Node } from '../../syntax/node.ts';
import { negatedIn } from '../../syntax/structure.ts';
import { type Operator, signBetween, speaks, truth } from './operator.ts';

const OPPOSITE = new Map([
  ['&&', '||'],
  ['||', '&&'],
  ['??', '&&'],
  ['and', 'or'],
  ['or', 'and'],
]);

export const logic: Operator = {
  name: 'logic',
  mutate(node) {
    if (node.kind === 'boolean') return [truth(node, !/^true$/i.test(node.text))];
    if (negatedIn(node)) return node.parts.map(({ text }) => text);
    const opposite = OPPOSITE.get(connectiveOf(node) ?? '');
    if (!opposite || bindsNames(node)) return [];
    // The new operator binds differently, so the old grouping is written out.
    const operands = node.parts.map((part) => (connectiveOf(part) ? `(${part.text})` : part.text));
    const swapped = operands.join(` ${opposite} `);
    return [connectiveOf(node.parent) || (speaks(node, 'python') && swapped.includes('\n')) ? `(${swapped})` : swapped];
  },
};

/** `&&`, `or` and the like, if the node joins two operands with one. */
export function connectiveOf(node: Node | undefined): string | undefined {
  const [left, right] = node?.kind === 'binary' ? node.parts : [];
  const sign = left && right && signBetween(left, right).sign;
  return sign && OPPOSITE.has(sign) ? sign : undefined;
}

/** Whether later code relies on a name that this condition introduces. */
export function bindsNames(condition: Node): boolean {
  const binds = (node: Node): unknown =>
    /^(let_condition|let_chain|named_expression)$/.test(node.type) ||
    (node.type === 'instanceof_expression' && node.parts.length > 2);
  return /\blet\b|:=|instanceof/.test(condition.text) && condition.find(binds).length > 0;
}
