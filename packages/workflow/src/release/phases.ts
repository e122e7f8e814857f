import { eventsOf, type LedgerEvent, readLedger } from '@pan/findings';
import {
  defaultGates,
  type Gate,
  type Intent,
  notApplicable,
  outcomeOf,
  type PlanIntent,
  type Reason,
} from '@pan/gates';
import type { Phase } from '@pan/planning';
import { changedBetween, Workbench } from '@pan/repo';
import { graveAmong, lossesSince } from '../findings/gate.ts';
import { findingsByPhase } from '../findings/of-phase.ts';
import type { Project } from '../open.ts';
import { judgePhase } from '../phase/gate.ts';
import { ledgerKey } from '../phase/marks.ts';
import { readTerms } from '../phase/terms.ts';
import type { Action } from './request.ts';
import { isPlanningIgnored, withProjectAt } from './site.ts';
import type { VerdictOptions } from './verdict.ts';
import { phasesByFiles, phasesByLedger } from './worked-on.ts';

type Merge = Extract<Action, { action: 'merge' }>;

interface Brought {
  keys: string[];
  /** Present if their plans declared, in time, that behaviour would change. */
  intent: Intent | undefined;
  /** The default gates, and one for the phases. */
  gates: Gate[];
}

/** Each phase that the branch worked on is complete, or passes its own gate now. */
export async function judgePhasesOf(project: Project, merge: Merge, options: VerdictOptions): Promise<Brought> {
  const { repo } = project;
  const fork = (await repo.mergeBase(merge.target_commit, merge.commit)) ?? merge.target_commit;
  const changed = await changedBetween(repo, fork, merge.commit);
  return withProjectAt(project, merge.commit, async (branch) => {
    const ledger = await readLedger(branch.planning.dir);
    const phases = (await isPlanningIgnored(project))
      ? await phasesByLedger(branch, changed, ledger, fork)
      : phasesByFiles(branch, changed);
    const { plans, ...found } = await Workbench.use(
      repo,
      (bench) => examine({ branch, bench, ledger, fork }, phases, options),
      { head: merge.commit },
    );
    const names = `Phase ${phases.map(({ number }) => number).join(', ')}`;
    const outcome =
      phases.length === 0
        ? notApplicable('The branch builds no phase.')
        : outcomeOf({ passed: `${names}: done.`, failed: `${names}: not all done.` }, found);
    const permissions = plans.map((plan) => ({ ...plan, truths: [], artifacts: [], keyLinks: [], claims: undefined }));
    return {
      keys: phases.map(ledgerKey),
      intent: plans.some(({ changesBehaviour }) => changesBehaviour.length > 0) ? { plans: permissions } : undefined,
      gates: [{ name: 'phases', run: () => outcome }, ...defaultGates().filter(({ name }) => !OF_PLANS.includes(name))],
    };
  });
}

interface Scene {
  branch: Project;
  bench: Workbench;
  ledger: readonly LedgerEvent[];
  /** Where the branch left its target. */
  fork: string;
}

/** What stands against the phases, and what their plans declared. */
async function examine(
  { branch, bench, ledger, fork }: Scene,
  phases: readonly Phase[],
  options: VerdictOptions,
): Promise<{ plans: PlanIntent[]; reasons: Reason[]; warnings: Reason[] }> {
  const findingsOf = findingsByPhase(branch.planning, ledger);
  const [plans, warnings]: [PlanIntent[], Reason[]] = [[], []];
  const reasons = phases.some((phase) => isComplete(phase, ledger)) ? await lossesSince(branch, bench, fork) : [];
  for (const phase of phases) {
    options.signal?.throwIfAborted();
    const terms = await readTerms(branch, bench, phase.id, options);
    plans.push(...(terms.judging.intent?.plans ?? []));
    const override = eventsOf(ledger, 'override', ledgerKey(phase)).at(-1);
    if (override) warnings.push(overridden(phase, override.reason));
    else {
      const faults = isComplete(phase, ledger)
        ? graveAmong(branch, findingsOf(phase))
        : (await judgePhase(terms)).reasons;
      reasons.push(...faults.map((reason) => inPhase(phase, reason)));
    }
  }
  return { plans, reasons, warnings };
}

/** A phase's own gate has asked these. */
const OF_PLANS = ['requirements', 'reconcile', 'scope'];

function isComplete(phase: Phase, ledger: readonly LedgerEvent[]): boolean {
  const isClosed = phase.ticked || phase.entry?.standing === 'shipped';
  return isClosed && eventsOf(ledger, 'completion', ledgerKey(phase)).length > 0;
}

function inPhase({ number }: Phase, reason: Reason): Reason {
  return { ...reason, message: `Phase ${number}: ${reason.message}` };
}

function overridden({ number }: Phase, reason: string): Reason {
  return {
    code: 'phase_overridden',
    message: `Phase ${number} was completed by force: ${reason}`,
    fix: 'Confirm only if that was your decision.',
  };
}
