import { switchCode } from '@pan/runners/trials';
import type { Node } from '../../syntax/node.ts';
import { isStatement } from '../operators/statement.ts';
import { type Choice, countInBody, hostAt, ifElse, insert, type Wiring } from './wiring.ts';

const STATEMENT = ifElse((isOn) => `(${isOn})`);
const EXPRESSION: Choice = {
  open: '(',
  before: (isOn) => `${isOn} ? (\n`,
  after: () => '\n) : ',
  otherwise: '(',
  close: '))',
};

export const java: Wiring = {
  hostOf(node) {
    if (!standsAlone(node)) return hostAt(node, EXPRESSION);
    const statement = [node, ...node.ancestors].find(isStatement);
    return statement && !statement.type.endsWith('_declaration') ? hostAt(statement, STATEMENT) : undefined;
  },
  callee: (name) => `${name}.on`,
  counter: countInBody,
  definition: ({ text }, options) => [insert(text.length, `\n${switchCode('java', options)}`)],
};

/** A conditional expression cannot be a statement. */
function standsAlone(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'for_statement') return parent.field('condition') !== node;
  if (parent?.type === 'lambda_expression') return node.kind === 'assignment' || node.type === 'update_expression';
  return isStatement(node) || parent?.type === 'expression_statement';
}
