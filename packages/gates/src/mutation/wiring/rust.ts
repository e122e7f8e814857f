import { switchCode } from '@pan/runners/trials';
import type { Node } from '../../syntax/node.ts';
import { isFieldOf } from '../operators/operator.ts';
import { countInBody, hostAt, ifElse, insert, type Wiring } from './wiring.ts';

const CHOICE = ifElse((isOn) => isOn);
const IN_PARENTHESES = { ...CHOICE, open: '(', close: ' })' };

/** Whole statements are copied, which leaves borrows and the lives of temporaries as they were. */
export const rust: Wiring = {
  hostOf(node) {
    const path = [node, ...node.ancestors];
    const host = path.some(isConstant) ? undefined : path.find(isBranch);
    if (!host || /_(item|declaration)$/.test(host.type)) return undefined;
    return hostAt(host, host.parent?.type === 'let_declaration' ? IN_PARENTHESES : CHOICE);
  },
  callee(name, node) {
    const depth = node.ancestors.filter(({ type }) => type === 'mod_item').length;
    return `self::${'super::'.repeat(depth)}${name}::on`;
  },
  counter: (node, count) => (node.ancestors.some(isConstant) ? undefined : countInBody(node, count)),
  definition: ({ text }, options) => [insert(text.length, `\n#[allow(warnings)]\n${switchCode('rs', options)}`)],
};

function isBranch(node: Node): boolean {
  const type = node.parent?.type;
  if (type === 'match_arm' || type === 'let_declaration') return isFieldOf(node, 'value');
  return type === 'block' || type === 'else_clause' || (type === 'closure_expression' && isFieldOf(node, 'body'));
}

function isConstant({ type, parts }: Node): boolean {
  if (type === 'function_item')
    return parts.some((part) => part.type === 'function_modifiers' && /\bconst\b/.test(part.text));
  return /^(const_item|static_item|const_block)$/.test(type);
}
