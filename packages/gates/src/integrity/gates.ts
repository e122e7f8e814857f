import type { Gate, GateContext } from '../gate.ts';
import type { Permits } from '../permits.ts';
import type { Fact, Outcome, Reason } from '../report.ts';
import { builtIn } from '../rules/index.ts';
import { stub } from '../rules/source/stub.ts';
import { MAX_FILE_BYTES, readDiff } from './read-diff.ts';
import { reasonOf, refOf } from './reason.ts';
import type { Finding, Rule } from './rule.ts';
import { unreadable } from './unreadable.ts';

type Verdicts = Record<'reasons' | 'warnings' | 'accepted', Reason[]>;

/** Looks for weakened tests, rigged source and loosened configuration. It executes nothing. */
export function integrity({ rules = builtIn }: { rules?: readonly Rule[] } = {}): Gate {
  return {
    name: 'integrity',
    async run(context): Promise<Outcome> {
      const verdicts = await apply(rules, context);
      const unread = await unreadable(await readDiff(context.change, context.intent));
      const open = unread.filter(({ file = '' }) => !context.permits.accepts(file));
      const files = open.map(({ file }) => file).join(', ');
      const fact: Fact =
        open.length > 0 && verdicts.reasons.length === 0
          ? { status: 'not_checked', reason: `Could not read the tests in ${files}.` }
          : await factOf(verdicts, context, `${rules.length} rules found nothing to refuse`);
      verdicts.reasons.push(...open);
      verdicts.accepted.push(...unread.filter((reason) => !open.includes(reason)));
      return { fact, ...verdicts };
    },
  };
}

/** Looks for placeholders where behaviour should be. It executes nothing. */
export function stubs(): Gate {
  return {
    name: 'stubs',
    async run(context): Promise<Outcome> {
      const verdicts = await apply([stub], context);
      return { fact: await factOf(verdicts, context, 'No new placeholder'), ...verdicts };
    },
  };
}

async function apply(rules: readonly Rule[], { change, intent, permits, signal }: GateContext): Promise<Verdicts> {
  const { diff } = await readDiff(change, intent);
  const verdicts: Verdicts = { reasons: [], warnings: [], accepted: [] };
  for (const rule of rules) {
    signal?.throwIfAborted();
    for (const finding of await rule.check(diff)) {
      verdicts[verdictOn(rule, finding, permits, intent !== undefined)].push(reasonOf(rule, finding));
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

async function factOf({ reasons }: Verdicts, { change, intent }: GateContext, clean: string): Promise<Fact> {
  const count = (length: number, noun: string): string => `${length} ${noun}${length === 1 ? '' : 's'}`;
  if (reasons.length > 0) return { status: 'failed', evidence: `${count(reasons.length, 'finding')}.` };
  const { oversized } = await readDiff(change, intent);
  const skipped = ` Not read, as larger than ${MAX_FILE_BYTES / 1024 / 1024} MB: ${oversized.map(({ path }) => path).join(', ')}.`;
  return {
    status: 'passed',
    evidence: `${clean} in ${count(change.files.length, 'changed file')}.${oversized.length > 0 ? skipped : ''}`,
  };
}
