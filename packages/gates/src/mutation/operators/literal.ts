import type { Node } from '../../syntax/node.ts';
import { type Operator, speaks } from './operator.ts';

const TEXT = /^(string|template_string|string_literal|interpreted_string_literal|raw_string_literal)$/;

/** Empties a text or a list, and raises a whole number by one. */
export const literal: Operator = {
  name: 'literal',
  mutate(node) {
    if (node.kind === 'number') return /^(0|[1-9]\d{0,8})$/.test(node.text) ? [`${Number(node.text) + 1}`] : [];
    if (TEXT.test(node.type)) return otherText(node);
    const isList = /^(array|list)$/.test(node.type) && speaks(node, 'javascript', 'python');
    return isList && node.parts.length > 0 ? ['[]'] : [];
  },
};

function otherText({ text }: Node): string[] {
  if (/^r?[bc]/i.test(text)) return [];
  return [/^[a-z]?(""|''|``)$/i.test(text) ? '"mutant"' : '""'];
}
