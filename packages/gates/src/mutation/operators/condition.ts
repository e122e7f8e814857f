import type { Node } from '../../syntax/node.ts';
import { bindsNames, connectiveOf } from './logic.ts';
import { isFieldOf, type Operator, speaks, truth } from './operator.ts';

/** Makes a decision always go one way. */
export const condition: Operator = {
  name: 'condition',
  mutate(node) {
    const values = node.kind === 'boolean' || node.type === 'parenthesized_expression' ? [] : forcedValues(node);
    return values.length === 0 || bindsNames(node) ? [] : values.map((value) => forced(node, value));
  },
};

function forcedValues(node: Node): boolean[] {
  const { parent } = node;
  if (!parent) return [];
  if (parent.type === 'parenthesized_expression') return forcedValues(parent);
  if (parent.type === 'conditional_expression') return parent.parts[1] === node ? [true, false] : [];
  if (parent.kind === 'if' || parent.kind === 'ternary') return isFieldOf(node, 'condition') ? [true, false] : [];
  if (parent.type === 'if_clause') return [true, false];
  // Java refuses a loop that plainly never runs.
  if (parent.kind === 'loop' || parent.type === 'for_clause')
    return isFieldOf(node, 'condition') && node.type !== 'empty_statement' && !speaks(node, 'java') ? [false] : [];
  // One comparison among several stops counting.
  const connective = node.bare.kind === 'binary' && !connectiveOf(node.bare) ? connectiveOf(parent) : undefined;
  return connective && connective !== '??' ? [/&&|and/.test(connective)] : [];
}

/** Go refuses a variable that nothing uses any more, so there the old condition stays, and is never reached. */
function forced(node: Node, value: boolean): string {
  if (!speaks(node, 'go')) return truth(node, value);
  const old = connectiveOf(node) ? `(${node.text})` : node.text;
  const text = value ? `true || ${old}` : `false && ${old}`;
  return connectiveOf(node.parent) ? `(${text})` : text;
}
