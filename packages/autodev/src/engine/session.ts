import { runSession, type Session } from '@pan/adapters/session';
import { PanError } from '@pan/store';
import type { Project } from '@pan/workflow';
import { classifyHostFailure } from '../decide/classify.ts';
import type { Job } from '../decide/decision.ts';
import type { Unit, UnitStart } from '../record/unit.ts';
import type { Assignment } from '../source.ts';
import { createWorktree } from '../worktrees/create.ts';
import { removeWorktree } from '../worktrees/remove.ts';
import { nameForBranch } from '../worktrees/worktree.ts';
import { type Books, readBooks } from './books.ts';
import { Branch } from './branch.ts';
import { type Checkpoint, makeUnitFolder, noteLaunch, unitFolder, writeCheckpoint } from './checkpoint.ts';
import { conclude } from './conclude.ts';
import type { Engine } from './engine.ts';
import { modelFor } from './host.ts';
import { NOTHING_MEANWHILE } from './meanwhile.ts';
import type { Allowance } from './purse.ts';
import { readTips } from './reclaim.ts';
import { keepLeftovers } from './trespass.ts';

export interface Task {
  job: Job;
  assignment: Assignment;
  unit: Omit<UnitStart, 'start_commit'>;
}

/** One unit in a fresh host process. If this throws, the unit stays open for recovery to finish. */
export async function runUnit(engine: Engine, { job, assignment, unit }: Task, allowance: Allowance): Promise<void> {
  const { project, host, recorder, work, purse, signal } = engine;
  const { place, env } = await placeFor(engine, job);
  const booksOf = ({ planning }: Project): Promise<Books> =>
    readBooks({ planning, guarded: () => work.guarded?.(job, planning) ?? [] });
  const folder = unitFolder(recorder.privateFolder, unit.id);
  makeUnitFolder(folder);
  const [tips, books, homeBooks, leftovers] = await Promise.all([
    readTips(place, engine.trunk),
    booksOf(place.project),
    job.branch ? booksOf(project) : undefined,
    assignment.readOnly || assignment.writesNoCode ? keepLeftovers(place, folder) : undefined,
  ]);
  const attempt = 1 + (job.escalation ?? 0);
  const model = modelFor(host, assignment, { config: engine.config, attempt });
  const checkpoint: Checkpoint = {
    job,
    assignment,
    host: host.name,
    launch: { host_version: engine.hostVersion, model: model.model },
    place: { root: place.project.repo.root, branch: place.name, foreign: [...place.foreign], ignored: place.ignored },
    leftovers,
    tips,
    books,
    homeBooks,
  };
  await writeCheckpoint(folder, checkpoint);
  const start = { ...unit, start_commit: tips.own };
  recorder.add({ type: 'unit-started', ...start });

  const { root, dir } = place.project.planning;
  const session = await runSession(host, {
    command: assignment.command,
    args: assignment.args,
    notes: assignment.notes,
    agent: assignment.command ? undefined : assignment.agent,
    ...model,
    root,
    autonomy: assignment.readOnly ? 'read-only' : engine.autonomy,
    maxUsd: allowance.share,
    env: { ...engine.env, ...env, PAN_ATTEMPT: `${attempt}`, PAN_PLANNING_DIR: engine.env.PAN_PLANNING_DIR && dir },
    timeoutMs: engine.limits.unit_timeout * 1000,
    signal,
    folder,
    onLaunch: (argv) => noteLaunch(folder, argv),
    shouldStop: (soFar) => allowance.draw(unit.id, purse.price(soFar)),
  }).catch((error) => (error instanceof PanError && !signal.aborted ? error : Promise.reject(error)));

  const result = session instanceof PanError ? undefined : session;
  if (result) allowance.draw(unit.id, purse.price(result));
  await conclude(engine, { start, checkpoint, place, meanwhile: NOTHING_MEANWHILE }, result, outcomeOf(session));
  if (job.branch) await removeWorktree(project, nameForBranch(job.branch));
}

async function placeFor(engine: Engine, { branch }: Job): Promise<{ place: Branch; env?: Record<string, string> }> {
  if (!branch) return { place: engine.branch };
  const request = { name: nameForBranch(branch), branch, bring: engine.branch.foreign, signal: engine.signal };
  const { project, furnished, env } = await createWorktree(engine.project, request);
  return { place: new Branch(project, branch, new Set(furnished)), env };
}

function outcomeOf(session: Session | PanError): Pick<Unit, 'ok' | 'failure' | 'said' | 'exit_code' | 'resets_at'> {
  if (session instanceof PanError)
    return { ok: false, failure: 'host_failure', said: `${session.message} ${session.fix}` };
  const { ok, text, error, exitCode: exit_code, rateLimit } = session;
  if (ok) return { ok, said: text, exit_code };
  return { ok, failure: classifyHostFailure(session), said: error, exit_code, resets_at: rateLimit?.resetsAt };
}
