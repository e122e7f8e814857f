import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Reason } from '@pan/gates';
import { mergeCommits } from '@pan/repo';
import { gatePhase, type PhaseBasis } from '@pan/workflow';
import { classifyRefusal } from '../decide/classify.ts';
import type { Job } from '../decide/decision.ts';
import { advance } from '../engine/advance.ts';
import type { Merge } from '../record/unit.ts';
import type { Site, StepOutcome } from '../source.ts';
import { keptFolder } from '../worktrees/remove.ts';
import { nameForBranch } from '../worktrees/worktree.ts';

type Built = NonNullable<Job['built']>[number];

// What a plan has promised is for the phase's own gate, once its summary is in.
const TRIED = ['tests', 'replay', 'integrity'];

/** A commit that no branch has yet, and the plans that are in it. */
interface Candidate {
  commit: string;
  plans: Built[];
}

/** Merges a wave's branches in order, each only if the gate lets the result through. */
export async function mergeWave(site: Site, { phase, built = [] }: Job, basis: PhaseBasis): Promise<StepOutcome> {
  const { project, branch, signal, onCheck } = site;
  const start = { commit: (await project.repo.resolve('HEAD')) ?? '', plans: [] };
  const judge = async (head: string): Promise<Reason[]> =>
    (await gatePhase(project, phase, { basis, head, only: TRIED, signal, onEvent: onCheck })).reasons;
  const verdicts = new Map<string, Promise<Reason[]>>();
  const faultsOf = ({ commit, plans }: Candidate): Promise<Reason[]> => {
    const key = plans.map(({ plan }) => plan).join();
    const faults = verdicts.get(key) ?? judge(commit);
    verdicts.set(key, faults);
    return faults;
  };
  // What was wrong before the wave is for the phase's own gate to refuse.
  const newFaultsOf = async (candidate: Candidate): Promise<Reason[]> => {
    const faults = await faultsOf(candidate);
    const old = faults.length > 0 ? (await faultsOf(start)).map(identify) : [];
    return faults.filter((fault) => !old.includes(identify(fault)));
  };

  // Branches nearly always agree, and then one trial does for all.
  let outcome = await mergeInOrder(site, start, built, async () => []);
  if ((await newFaultsOf(outcome.merged)).length > 0) outcome = await mergeInOrder(site, start, built, newFaultsOf);

  const { merged, merges } = outcome;
  await advance(branch, start.commit, merged.commit);
  handOver(site, merged.plans);
  await branch.commit(`docs(${phase}): take in the summaries of phase ${phase}`);
  for (const { branch: name } of merged.plans)
    rmSync(keptFolder(project, nameForBranch(name)), { recursive: true, force: true });
  const refused = merges.filter((merge) => !merge.merged);
  if (refused.length === 0) return { ok: true, merges };
  return { ok: false, failure: refused[0]?.failure, reasons: refused.flatMap(({ reasons = [] }) => reasons), merges };
}

async function mergeInOrder(
  { project }: Site,
  start: Candidate,
  built: readonly Built[],
  judge: (candidate: Candidate) => Promise<Reason[]>,
): Promise<{ merged: Candidate; merges: Merge[] }> {
  let merged = start;
  const merges: Merge[] = [];
  for (const one of built) {
    const { plan, branch } = one;
    const result = await mergeCommits(project.repo, `Merge plan ${plan}`, merged.commit, one.commit);
    const candidate = 'commit' in result ? { ...result, plans: [...merged.plans, one] } : undefined;
    const reasons = candidate ? await judge(candidate) : 'conflicts' in result ? result.conflicts.map(conflictIn) : [];
    const isSound = candidate !== undefined && reasons.length === 0;
    if (isSound) merged = candidate;
    merges.push({ plan, branch, merged: isSound, ...(!isSound && { failure: classifyRefusal(reasons), reasons }) });
  }
  return { merged, merges };
}

/** Where git does not keep the planning files, a plan's summary is not on its branch. */
function handOver({ project }: Site, plans: readonly Built[]): void {
  for (const { branch } of plans) {
    const phases = join(keptFolder(project, nameForBranch(branch)), 'phases');
    if (existsSync(phases)) cpSync(phases, join(project.planning.dir, 'phases'), { recursive: true });
  }
}

function conflictIn(file: string): Reason {
  const message = `This plan and one that was merged before it both change ${file}.`;
  return { code: 'merge_conflict', message, fix: 'Make the change again on top of the other.', file };
}

function identify({ code, test, file, message }: Reason): string {
  return [code, test, file, message].join('\0');
}
