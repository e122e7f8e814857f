import type { Suite } from '@pan/runners';
import type { Change } from '../change.ts';
import type { GateContext } from '../gate.ts';
import { digest, isInShard, shuffled } from './choose.ts';
import {
  DEFAULT_BUDGET_MS,
  isDetected,
  type MutationOptions,
  type MutationRun,
  notLoading,
  type Verdict,
} from './run.ts';
import { targetsOf } from './targets.ts';
import { isDisturbed, isTroubled, leftoverScope } from './trials/leftovers.ts';
import { Rewriter } from './trials/rewritten.ts';
import { type Staged, withSwitches } from './trials/staged.ts';
import { trySwitched } from './trials/switched.ts';
import type { Numbered } from './wiring/wire.ts';

const DEFAULT_GRACE_MS = 10_000;

/** Puts small faults into the lines that a change adds, and says of each whether the tests notice. */
export async function mutate(context: GateContext, options: MutationOptions = {}): Promise<MutationRun> {
  const { seed = 0, sample, shard } = options;
  const { sites, unread } = await targetsOf(context.change);
  const all = sites.map((site, index) => ({ ...site, number: index + 1 }));
  const own = all.filter((site) => isInShard(site, options));
  const ignored = new Set<string>();
  const verdictOf = own.length > 0 ? await judgeAll(context, all, options, ignored) : undefined;
  const sources = Object.fromEntries(all.map(({ node: { file } }) => [file.path, file.text]));
  return {
    subject: digest(
      versionOf(context.change),
      seed,
      sample,
      all.map(({ mutant }) => mutant.id),
    ).slice(0, 16),
    ...(shard && { shard }),
    total: all.length,
    mutants: verdictOf ? own.map((site) => ({ ...site.mutant, ...verdictOf(site) })) : [],
    ...(unread.length > 0 && { unread }),
    ignoredTests: [...ignored].sort(),
    sources,
  };
}

/** Leaves out new JSON files, since another shard's report may be among them. */
function versionOf({ base, head, files }: Change): string {
  const changed = files.filter(({ path, status }) => status !== 'added' || !path.endsWith('.json'));
  return [base.id, ...changed.flatMap(({ path }) => [path, head.entries.get(path)?.id])].join();
}

async function judgeAll(
  context: GateContext,
  all: readonly Numbered[],
  options: MutationOptions,
  ignored: Set<string>,
): Promise<(site: Numbered) => Verdict> {
  const { lab } = context;
  const { budgetMs = DEFAULT_BUDGET_MS, graceMs = DEFAULT_GRACE_MS, confirm = false, sample } = options;
  const suites = (await lab.suites('head')).map(withoutChecks).filter(({ steps }) => steps.length > 0);
  if (suites.length === 0) return () => ({ status: 'not_checked', reason: 'No test runner was found.' });

  let deadline = Infinity;
  const isLate = (): boolean => performance.now() >= deadline;
  lab.tell({ type: 'run-started', purpose: 'mutants', command: suites[0]?.command ?? '', dir: suites[0]?.dir ?? '' });
  const { staged, sampled, findings } = await withSwitches(context, suites, all, async (staged) => {
    const sampled = shuffled(all, options)
      .filter((site) => mayBeReached(site, staged))
      .slice(0, sample);
    const due = sampled.filter((site) => isInShard(site, options));
    deadline = performance.now() + budgetMs;
    return {
      staged,
      sampled: new Set(sampled),
      findings: await trySwitched(staged, due, all, { budgetMs, graceMs, confirm, isLate }),
    };
  });
  if (staged.leak) return () => ({ status: 'not_checked', reason: staged.leak });

  const probes = staged.rigs.flatMap((one) => one.probes);
  const head = probes.some(isTroubled) ? await lab.head() : undefined;
  const disturbed = new Set(probes.filter((probe) => head && isTroubled(probe) && isDisturbed(probe, head)));
  for (const probe of probes)
    for (const test of [...probe.flaky, ...(disturbed.has(probe) ? [] : probe.failing)])
      ignored.add(`${probe.unit.name}::${test}`);

  const unheard = probes.find((probe) => probe.isBroken && !disturbed.has(probe));
  const rewriter = new Rewriter(lab, graceMs, ignored);
  const verdicts = new Map<Numbered, Verdict>();
  for (const site of [...sampled].filter((one) => isInShard(one, options))) {
    const finding = findings.get(site.number);
    const verdict = finding === 'unsure' ? undefined : finding;
    const isOpen = !verdict || !isDetected(verdict);
    const scope = isOpen
      ? leftoverScope(site, staged, { suites, disturbed, isUnsure: finding === 'unsure' })
      : undefined;
    if (scope) verdicts.set(site, isLate() ? { status: 'cut' } : await rewriter.examine(site, scope));
    else verdicts.set(site, verdict ?? untried(site, staged));
    if (unheard && verdicts.get(site)?.status === 'survived') verdicts.set(site, notLoading(unheard.unit.name));
  }
  return (site) =>
    verdicts.get(site) ?? (mayBeReached(site, staged) ? { status: 'not_sampled' } : untried(site, staged));
}

/** A linter or a type checker that objects to a mutant is not a test that noticed it. */
function withoutChecks(suite: Suite): Suite {
  return { ...suite, steps: suite.steps.filter(({ kind }) => kind !== 'check') };
}

function mayBeReached(site: Numbered, { wired, invalid, unknown, strays, rigs }: Staged): boolean {
  if (invalid.has(site)) return false;
  if (!wired.has(site) || unknown.size > 0 || [...strays.values()].some((hits) => hits.has(site.number))) return true;
  return rigs.some(({ probes }) => probes.some((probe) => isTroubled(probe) || probe.reached.has(site.number)));
}

function untried(site: Numbered, { invalid, rigs }: Staged): Verdict {
  if (invalid.has(site)) return { status: 'no_compile' };
  const probes = rigs.flatMap((one) => one.probes);
  if (probes.some(({ doubtful }) => doubtful.has(site.number)))
    return { status: 'not_checked', reason: 'Only tests that fail, or are flaky, reach it.' };
  const broken = probes.find(({ isBroken }) => isBroken);
  return broken ? notLoading(broken.unit.name) : { status: 'not_covered' };
}
