import type { Node } from '../../syntax/node.ts';
import type { LanguageName } from '../../syntax/types.ts';
import { isFieldOf, type Operator, speaks } from './operator.ts';

/** By the declared type of the result: what a function that forgot its work would return. */
const EMPTY: Record<LanguageName, [RegExp, string[]][]> = {
  javascript: [[/^(?!: (void|Promise<void>)$)/, ['undefined']]],
  python: [[/^(?!None$)/, ['None']]],
  go: [
    [/^(u?int\d*|float\d+|byte|rune)$/, ['0']],
    [/^string$/, ['""']],
    [/^bool$/, ['true', 'false']],
    [/^(error$|\*|\[\]|map\[)/, ['nil']],
  ],
  rust: [
    [/^[iu](\d+|size)$/, ['0']],
    [/^f(32|64)$/, ['0.0']],
    [/^bool$/, ['true', 'false']],
    [/^String$/, ['String::new()']],
    [/^Vec</, ['Vec::new()']],
    [/^Option</, ['None']],
  ],
  java: [
    [/^(int|long|short|byte|double|float)$/, ['0']],
    [/^boolean$/, ['true', 'false']],
    [/^[A-Z]|\]$/, ['null']],
  ],
};

/** Other operators already change these, or they do not return at all. */
const COVERED = /^(binary|unary|boolean|number|string|null|ternary|if|switch|block|return|loop)$/;

/** Returns nothing in place of a result. */
export const result: Operator = {
  name: 'result',
  mutate(node) {
    const type = isReturned(node) && !COVERED.test(node.bare.kind ?? '') ? declaredType(node) : undefined;
    if (type === undefined) return [];
    const values = EMPTY[node.file.language.name].find(([types]) => types.test(type))?.[1] ?? [];
    return values.filter((value) => value !== node.text);
  },
};

function isReturned(node: Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (speaks(node, 'go')) return parent.type === 'expression_list' && parent.parent?.kind === 'return';
  if (parent.kind === 'return') return true;
  if (parent.type === 'arrow_function') return isFieldOf(node, 'body');
  const isLast = parent.parent?.type === 'function_item' && parent.kind === 'block' && parent.parts.at(-1) === node;
  return isLast && !/_(statement|declaration|item)$|^macro_invocation$/.test(node.type);
}

function declaredType(value: Node): string | undefined {
  const fn = value.closest('function');
  const type = fn?.field('return_type') ?? fn?.field('result') ?? fn?.field('type');
  if (type?.type !== 'parameter_list') return type?.text ?? '';
  const values = value.parent?.parts ?? [];
  if (values.length !== type.parts.length) return undefined;
  // Beside an error, the other results count for nothing.
  if (type.parts.at(-1)?.text.endsWith('error') && values.at(-1)?.kind !== 'null' && values.at(-1) !== value)
    return undefined;
  return type.parts[values.indexOf(value)]?.field('type')?.text;
}
