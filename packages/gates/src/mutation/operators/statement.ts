import { pathOf } from '../../syntax/chain.ts';
import type { Node } from '../../syntax/node.ts';
import type { LanguageName } from '../../syntax/types.ts';
import { type Operator, speaks } from './operator.ts';

const NOTHING: Record<LanguageName, string> = { javascript: ';', python: 'pass', go: '{}', rust: '();', java: '{}' };
const HOLDS_STATEMENTS =
  /^(if_statement|else_clause|switch_case|switch_default|\w+_case|switch_block_statement_group)$/;

/** Leaves out a statement that is there for its effect. */
export const statement: Operator = {
  name: 'statement',
  mutate: (node) => (isStatement(node) && isEffect(node) ? [NOTHING[node.file.language.name]] : []),
};

/** Whether it stands where any statement could, and not in the heading of a loop, say. */
export function isStatement(node: Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (parent.kind === 'block' || parent.type === 'statement_list') return true;
  if (speaks(node, 'go', 'rust', 'python') || !/_(statement|declaration)$|^block$/.test(node.type)) return false;
  return HOLDS_STATEMENTS.test(parent.type) || (parent.kind === 'loop' && parent.field('body') === node);
}

function isEffect(node: Node): boolean {
  if (node.kind === 'throw') return speaks(node, 'javascript', 'python');
  if (node.type === 'assignment_statement') return !node.text.startsWith('_ ');
  if (node.type !== 'expression_statement') return false;
  const { bare } = node;
  if (bare.kind === 'call' || bare.type === 'try_expression') return !/^(super|panic|unreachable)$/.test(pathOf(bare));
  return bare.kind === 'assignment' && !declares(bare);
}

/** Without it a name would not exist at all, which any use shows. */
function declares(assignment: Node): boolean {
  const target = assignment.parts[0];
  if (speaks(assignment, 'python')) return assignment.type === 'assignment' && !/[.[]/.test(target?.text ?? '');
  if (speaks(assignment, 'java')) return assignment.closest('function')?.type === 'constructor_declaration';
  return /^(module\.)?exports\b/.test(target?.text ?? '');
}
