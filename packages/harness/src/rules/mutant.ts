import { join } from 'node:path';
import { PanError } from '@pan/store';
import type { Arm } from '../arms.ts';
import { check } from '../checks/check.ts';
import { isScored, type RunLog } from '../run/log.ts';
import type { Scenario } from '../scenario.ts';
import { type Score, score } from '../score/score.ts';
import type { Rule, RuleBook } from './book.ts';
import { undelivered } from './delivery.ts';
import { withoutSentences } from './sentences.ts';

export interface PromptMutant {
  rule: Rule;
  /** The cases to run in both arms. */
  scenarios: Scenario[];
  arms: Arm[];
  /** How many cases could weigh it with a real model. */
  paidCases: number;
}

export interface MutantResult {
  ok: boolean;
  rule: Rule;
  /** In how many scored trials it reached the model, as it stands and once deleted. */
  reached: Record<'current' | 'deleted', { count: number; of: number }>;
  verdict: 'matters' | 'decorative' | 'harmful' | 'undecided' | 'not measured';
  paidCases: number;
  score: Score;
}

const REACHED = 'rule reached';
const VERDICTS = { better: 'matters', same: 'decorative', worse: 'harmful', undecided: 'undecided' } as const;

/**
 * A rule's cases with the rule and without it. They are the scenarios that claim it or, if none does, those of its
 * prompt. A real model gets the paid ones, less their `wire` checks, which would fail for the deletion alone.
 */
export function promptMutant(
  { rules }: RuleBook,
  id: string,
  all: readonly Scenario[],
  tier: 'scripted' | 'paid',
): PromptMutant {
  const rule = rules.find((each) => each.id === id);
  if (!rule)
    throw new PanError('no_rule', `There is no rule ${id}.`, { fix: '`pan harness rules --list` has the ids.' });
  const paid = casesOf(
    rule,
    all.filter((one) => one.paid),
  );
  const cases =
    tier === 'paid'
      ? paid
      : casesOf(
          rule,
          all.filter((one) => one.script || !one.paid),
        );
  if (cases.length === 0 && (tier === 'paid' || paid.length === 0)) {
    throw new PanError('no_scenario', `No ${tier === 'paid' ? 'paid ' : ''}scenario covers ${id}, or its prompt.`, {
      fix: 'Name it under `covers` in one.',
    });
  }
  const noting = check('the rule is looked for', ({ exchanges, metrics }) => {
    metrics[REACHED] = 1 - undelivered([rule], exchanges).length;
  });
  const scenarios = (cases.length > 0 ? cases : paid).map((one) => ({
    ...one,
    checks: [...one.checks.filter(({ kind }) => tier === 'scripted' || kind !== 'wire'), noting],
  }));
  return { rule, scenarios, arms: [{ id: 'current' }, deleting(rule)], paidCases: paid.length };
}

function casesOf({ id, prompts }: Rule, scenarios: Scenario[]): Scenario[] {
  const covering = (ids: string[]): Scenario[] =>
    scenarios.filter(({ covers }) => covers?.some((one) => ids.includes(one)));
  return covering([id]).length > 0 ? covering([id]) : covering(prompts);
}

function deleting({ id, file, sentences }: Rule): Arm {
  return {
    id: `without-${id.replace('/', '.')}`,
    adapt: ({ product, patch }) => ({
      async patch(files) {
        const path = join(product?.prompts ?? '', file);
        const text = withoutSentences(files.read(path), sentences);
        if (text === files.read(path)) throw new Error(`The product's ${file} lacks the rule ${id}. Build it again.`);
        files.write({ [path]: text });
        await patch?.(files);
      },
    }),
  };
}

/** Only a real model gives a verdict. A script holds if the rule reached the model, and stopped doing so. */
export function weighMutant({ rule, paidCases }: PromptMutant, log: RunLog): MutantResult {
  const [current, deleted] = [0, 1].map((index) => {
    const trials = log.trials.filter((trial) => trial.arm === log.arms?.[index] && isScored(trial));
    return { count: trials.filter(({ metrics }) => metrics[REACHED]).length, of: trials.length };
  }) as [{ count: number; of: number }, { count: number; of: number }];
  const scored = score(log);
  const [comparison] = scored.comparisons;
  const isReal = comparison?.models.some((model) => model === 'live' || model === 'replayed');
  const verdict = comparison && isReal ? VERDICTS[comparison.verdict] : 'not measured';
  const isSound = scored.rows.every(({ arm, ok, rate }) => ok || (arm !== 'current' && rate));
  const isPlanted = current.count > 0 && deleted.count === 0 && !log.interrupted;
  const ok = isPlanted && (isReal ? verdict === 'matters' : isSound);
  return { ok, rule, reached: { current, deleted }, verdict, paidCases, score: scored };
}
