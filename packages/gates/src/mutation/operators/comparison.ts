import { type Operator, swapSigns, swaps } from './operator.ts';

const SIGNS = swaps({
  '<': ['<=', '>='],
  '<=': ['<', '>'],
  '>': ['>=', '<='],
  '>=': ['>', '<'],
  '==': ['!='],
  '!=': ['=='],
  '===': ['!=='],
  '!==': ['==='],
  is: ['is not'],
  'is not': ['is'],
  'not in': ['in'],
});
const IN_PYTHON = new Map([...SIGNS, ['in', ['not in']]]);

/** Moves a boundary by one, or turns the comparison round. */
export const comparison: Operator = {
  name: 'comparison',
  mutate: (node) =>
    node.kind === 'binary' ? swapSigns(node, node.type === 'comparison_operator' ? IN_PYTHON : SIGNS) : [],
};
