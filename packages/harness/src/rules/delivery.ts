import type { Exchange } from '@pan/model-double';
import type { Check } from '../checks/check.ts';
import { toldIn } from '../checks/wire.ts';
import { Unmet } from '../outcomes.ts';
import type { Rule } from './book.ts';
import { oneLine } from './sentences.ts';

const PLACEHOLDER = /\{\{.*?\}\}|\$ARGUMENTS/;

/** Those of the rules that no request held. What an installer fills in is passed over. */
export function undelivered(rules: readonly Rule[], exchanges: readonly Exchange[]): Rule[] {
  const texts = exchanges.map((exchange) => oneLine(toldIn(exchange)));
  return rules.filter(({ sentences }) => {
    const parts = sentences.flatMap((sentence) => sentence.split(PLACEHOLDER));
    return !texts.some((text) => parts.every((part) => text.includes(part)));
  });
}

/** Each rule reached the model. That is all that a script can show of a rule. */
export function delivers(rules: readonly Rule[]): Check {
  return {
    kind: 'wire',
    name: 'the rules reach the model',
    test({ exchanges }) {
      const lost = undelivered(rules, exchanges).map(({ id }) => id);
      if (lost.length > 0) throw new Unmet(`No request holds ${lost.slice(0, 5).join(', ')} (${lost.length} in all).`);
    },
  };
}
