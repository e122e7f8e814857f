import type { Exchange } from '@pan/model-double';
import { Unmet } from '../outcomes.ts';
import type { Check } from './check.ts';
import { breach, holds, listOf, type Pattern, quoted, refuseUnknown, type TextRule } from './text.ts';

/** Picks requests. With no field, it picks all. */
export interface Selector {
  /** Text in the system text or the prompt, as in a scene. */
  when?: Pattern | readonly Pattern[];
  /** 0 picks the first request of each conversation. */
  turn?: number;
}

export interface WireRule extends Selector, Omit<TextRule, 'equals'> {
  model?: Pattern;
  effort?: string;
}

export type Count = number | { min?: number; max?: number };

export function select(exchanges: readonly Exchange[], { when, turn }: Selector): Exchange[] {
  return exchanges.filter(
    (exchange) =>
      (turn === undefined || exchange.turn === turn) &&
      listOf(when).every((pattern) => holds(`${exchange.system}\n${exchange.prompt}`, pattern)),
  );
}

/**
 * What the host really sent to the model. One of the picked requests has to hold all of `contains`.
 * Each of them has to be free of `lacks`, and ask for the `model` and the `effort`.
 */
export function wire({ when, turn, ...rule }: WireRule): Check {
  refuseUnknown(rule, ['when', 'turn', 'contains', 'lacks', 'model', 'effort']);
  const { contains, lacks, model, effort } = rule;
  const wanted = Object.entries(rule).map(([key, value]) => ` ${key} ${listOf(value).map(quoted).join(', ')}`);
  return {
    kind: 'wire',
    name: `wire${describe({ when, turn })}${wanted.join(';')}`,
    test({ exchanges }) {
      const picked = select(exchanges, { when, turn });
      if (picked.length === 0) throw new Unmet(`None of the ${exchanges.length} requests is such a one.`);
      const gaps = picked.map((exchange) => breach(toldIn(exchange), { contains }));
      if (gaps.every(Boolean)) throw new Unmet(`No request holds it all. The last one ${gaps.at(-1)}.`);
      for (const exchange of picked) {
        const problem =
          breach(toldIn(exchange), { lacks }) ??
          (model && !holds(exchange.model, model) ? `asks for the model ${exchange.model}` : undefined) ??
          (effort && exchange.effort !== effort ? `asks for the effort ${exchange.effort ?? 'none'}` : undefined);
        if (problem) throw new Unmet(`The request at turn ${exchange.turn} ${problem}.`);
      }
    },
  };
}

export function wireCount(selector: Selector, count: Count): Check {
  refuseUnknown(selector, ['when', 'turn']);
  const range = typeof count === 'number' ? { min: count, max: count } : count;
  refuseUnknown(range, ['min', 'max']);
  const { min = 0, max = Infinity } = range;
  const wanted = min === max ? min : max === Infinity ? `at least ${min}` : `${min} to ${max}`;
  return {
    kind: 'wire-count',
    name: `wire-count${describe(selector)} is ${wanted}`,
    test({ exchanges }) {
      const { length } = select(exchanges, selector);
      if (length < min || length > max) throw new Unmet(`It is ${length}.`);
    },
  };
}

/** All that the model was told, which leaves out its own words. */
export function toldIn({ system, prompt, history }: Exchange): string {
  return [system, prompt, ...history.flatMap(({ given }) => given)].join('\n');
}

function describe({ when, turn }: Selector): string {
  const texts = listOf(when).map(quoted).join(', ');
  return `${texts && ` of ${texts}`}${turn === undefined ? '' : ` at turn ${turn}`}`;
}
