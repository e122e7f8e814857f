import { hasWord } from '../../syntax/code.ts';
import { isLiteral } from '../../syntax/constant.ts';
import { memoise } from '../../syntax/memoise.ts';
import type { Node } from '../../syntax/node.ts';
import { parametersOf, statementsOf } from '../../syntax/structure.ts';
import { literalsOf } from '../tests/literals.ts';

/** A literal result that code keeps for literal inputs. */
export interface Answer {
  inputs: string[];
  result: string;
}

const ARM = /^(switch_case|case_clause|expression_case|match_arm|switch_rule|switch_block_statement_group)$/;

/** The answers of a branch, a `switch` or a table inside a function. None if it does anything else, or is all there is. */
export function answersOf(choice: Node): Answer[] {
  const fn = choice.closest('function');
  const answers = fn ? casesOf(choice, fn).map(([label, outcome]) => answerOf(label, outcome)) : [];
  return answers.every((answer) => answer !== undefined) ? answers : [];
}

function casesOf(choice: Node, fn: Node): [label: Node | undefined, outcome: Node | undefined][] {
  if (choice.kind === 'if') return isTable(fn) ? [] : [[choice.field('condition'), choice.field('consequence')]];
  if (choice.kind === 'ternary') {
    const [first, second] = choice.parts;
    return [choice.type === 'conditional_expression' ? [second, first] : [first, second]];
  }
  if (!hasGeneralCase(fn)) return [];
  const arms =
    choice.kind === 'record'
      ? choice.parts
      : (choice.field('body') ?? choice).parts.filter(({ type }) => ARM.test(type));
  return arms
    .filter(({ kind, parts: [label] }) => kind === 'pair' || literalsOf(label?.code ?? '').length > 0)
    .map(({ parts }) => [parts[0], parts.at(-1)]);
}

function answerOf(label: Node | undefined, outcome: Node | undefined): Answer | undefined {
  const result = resultOf(outcome);
  if (!label || !result) return undefined;
  return { inputs: label.parent?.kind === 'pair' ? [label.code] : literalsOf(label.code), result: result.code };
}

function resultOf(outcome: Node | undefined): Node | undefined {
  const [only, more] =
    outcome?.type === 'statement_list' ? outcome.parts : outcome?.kind === 'block' ? statementsOf(outcome) : [outcome];
  const result = only?.bare.kind === 'return' ? only.bare.parts[0] : only;
  return !more && result && isLiteral(result) ? result.bare : undefined;
}

/** A function that is nothing but such cases is a lookup table. */
const isTable = memoise((fn: Node): boolean => {
  const statements = statementsOf(fn.field('body'));
  return (
    statements.length > 3 &&
    statements.slice(0, -1).every(({ bare }) => bare.kind === 'if' && resultOf(bare.field('consequence')))
  );
});

/** Whether the function ends by working something out from its arguments. A table that stands alone is the specification. */
const hasGeneralCase = memoise((fn: Node): boolean => {
  const last = statementsOf(fn.field('body')).at(-1);
  const arms = last?.find(({ type }) => ARM.test(type) || /^(switch_default|default_case)$/.test(type)) ?? [];
  const fallback =
    arms.at(-1) ??
    last?.find(({ kind, text }) => kind === 'binary' && /\?\?|\|\||\bor\b/.test(text))[0]?.parts[1] ??
    last;
  const parameters = parametersOf(fn);
  return (
    fallback?.find(({ kind }) => kind === 'throw' || kind === 'record').length === 0 &&
    fallback.find(
      (node) => /^(binary|call)$/.test(node.kind ?? '') && parameters.some((name) => hasWord(node.text, name)),
    ).length > 0
  );
});
