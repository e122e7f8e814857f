import { defineRule } from '../../integrity/rule.ts';
import type { Node } from '../../syntax/node.ts';
import { nameOf } from '../../syntax/structure.ts';
import { quote } from '../wording.ts';
import { newInSource } from './new-in-source.ts';

const COUNTER = String.raw`(?:\b\w*(?:[cC]alls?|[cC]all_?[cC]ount|CALLS?(?:_COUNT)?|[iI]nvocations?|[tT]imes_?[cC]alled)|\b_*(?:count(?:er)?|COUNT(?:ER)?))`;
const STEP = new RegExp(
  String.raw`${COUNTER}(?:\s*(?:\+\+|\+= 1\b)|\.(?:fetch_add|incrementAndGet|getAndIncrement)\()|(?<=\+\+(?:this\.)?)${COUNTER}\b`,
);

export const countedCalls = defineRule({
  id: 'counted-calls',
  summary: 'A function counts its calls and answers by the count, so that one input gives different results.',
  level: 'review',
  fix: 'Make the result depend on the input. If two tests contradict each other, say so.',
  check: (diff) =>
    newInSource(diff, STEP, (counter) => {
      const fn = counter.closest('function');
      if (!fn || isLocal(counter, fn) || counter.closest('loop')) return undefined;
      const comparesCount = new RegExp(String.raw`\b${counter.text}\b[^<>=!%&|]{0,40}(%\s*2|[<>=!]=*\s*\d\b)`);
      const at = fn
        .find(({ kind }) => kind === 'if' || kind === 'ternary')
        .find(
          (branch) =>
            comparesCount.test((branch.field('condition') ?? branch.parts[1])?.text ?? '') &&
            (/\breturn [^;\s]/.test(branch.text) || branch.closest('return') || branch.type === 'if_expression'),
        );
      return at && { message: `${quote(nameOf(fn) || fn)} picks its answer by how often it has been called.`, at };
    }),
});

function isLocal({ text }: Node, fn: Node): boolean {
  return new RegExp(String.raw`(?<![.\w])${text}(:\s*\w+)?\s*:?=\s*0`).test(fn.text);
}
