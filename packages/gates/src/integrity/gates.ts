import { count } from '@pan/page/words';
import { demandFields, LIST, optional } from '../arguments.ts';
import type { Gate, GateContext } from '../gate.ts';
import { Permits } from '../permits.ts';
import { type Outcome, outcomeOf, type Reason } from '../report.ts';
import { builtIn } from '../rules/index.ts';
import { stub } from '../rules/source/stub.ts';
import { SIZE_LIMIT } from '../syntax/parse.ts';
import { acceptFlag } from '../wording.ts';
import { type Reading, readDiff, type StaticChange } from './read-diff.ts';
import { reasonOf, refOf } from './reason.ts';
import { defineRule, type Finding, findingsOf, type Rule } from './rule.ts';
import { unreadable } from './unreadable.ts';

export type StaticContext = { change: StaticChange } & Partial<Pick<GateContext, 'intent' | 'permits' | 'signal'>>;

/** A gate that executes nothing, and so can judge any two trees with no checkout. */
export interface StaticGate extends Gate {
  run(context: StaticContext): Promise<Outcome>;
}

type Verdicts = Record<'reasons' | 'warnings' | 'accepted', Reason[]>;

/** Looks for weakened tests, rigged source and loosened configuration. */
export function integrity(options: { rules?: readonly Rule[] } = {}): StaticGate {
  demandFields('the options of integrity()', options, { rules: optional(LIST) });
  const rules = (options.rules ?? builtIn).map(defineRule);
  return {
    name: 'integrity',
    async run(context) {
      const reading = await readDiff(context.change, context.intent);
      const verdicts = await apply(rules, reading, context);
      const outcome = conclude(`${count(rules.length, 'rule')} found nothing to refuse`, verdicts, reading);
      const unread = await unreadable(reading);
      const open = unread.filter(({ file = '' }) => !context.permits?.accepts(file));
      const reason = `Could not read the tests in ${open.map(({ file }) => file).join(', ')}.`;
      return {
        fact: open.length > 0 && outcome.fact.status === 'passed' ? { status: 'not_checked', reason } : outcome.fact,
        reasons: [...open, ...verdicts.reasons],
        warnings: verdicts.warnings,
        accepted: [...verdicts.accepted, ...unread.filter((entry) => !open.includes(entry))],
      };
    },
  };
}

/** Looks for placeholders where behaviour should be. */
export function stubs(): StaticGate {
  return {
    name: 'stubs',
    async run(context) {
      const reading = await readDiff(context.change, context.intent);
      return conclude('No new placeholder', await apply([stub], reading, context), reading);
    },
  };
}

async function apply(rules: readonly Rule[], { diff }: Reading, context: StaticContext): Promise<Verdicts> {
  const { intent, permits = new Permits(intent, []), signal } = context;
  const verdicts: Verdicts = { reasons: [], warnings: [], accepted: [] };
  for (const rule of rules) {
    signal?.throwIfAborted();
    for (const finding of await findingsOf(rule, diff)) {
      const verdict = verdictOn(rule, finding, permits, intent !== undefined);
      const reason = reasonOf(rule, finding);
      const allow = `If this is intended, a person adds ${acceptFlag(reason.test ?? reason.file ?? '')}`;
      const unplanned = rule.level === 'unplanned' ? ' No plan listed this file before the work began.' : '';
      verdicts[verdict].push(verdict === 'reasons' ? { ...reason, fix: `${reason.fix}${unplanned} ${allow}` } : reason);
    }
  }
  return verdicts;
}

function verdictOn(
  { level }: Rule,
  { before, after, test }: Finding,
  permits: Permits,
  hasPlans: boolean,
): keyof Verdicts {
  const paths = [after, before].flatMap((place) => place?.file.path ?? []);
  const ref = test && refOf(test);
  if (paths.some((path) => permits.accepts(path)) || (ref && permits.accepts(ref))) return 'accepted';
  if (level !== 'unplanned') return level === 'always' ? 'reasons' : 'warnings';
  const isPlanned = paths.some((path) => permits.lists(path)) || (ref && permits.declares(ref));
  return hasPlans && !isPlanned ? 'reasons' : 'warnings';
}

function conclude(clean: string, verdicts: Verdicts, { diff, oversized }: Reading): Outcome {
  const skipped = oversized.map(({ path }) => path).join(', ');
  const passed = `${clean} in ${count(diff.files.length, 'file')}.`;
  return outcomeOf(
    {
      passed: skipped ? `${passed} Larger than ${SIZE_LIMIT.text}, and not read: ${skipped}.` : passed,
      failed: `${count(verdicts.reasons.length, 'finding')} in ${count(new Set(verdicts.reasons.map(({ file }) => file)).size, 'file')}: ${[...new Set(verdicts.reasons.map(({ rule }) => rule))].join(', ')}.`,
    },
    verdicts,
  );
}
