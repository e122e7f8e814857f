import { rmSync } from 'node:fs';
import { PanError } from '@pan/store';
import type { Project } from '@pan/workflow';
import { withClaim } from './engine/claim.ts';
import type { Engine } from './engine/engine.ts';
import { loop, type Stop } from './engine/loop.ts';
import { IN_DOUBT } from './engine/meanwhile.ts';
import { recover } from './engine/recover.ts';
import { vaultOf } from './engine/settle.ts';
import { type Setup, setUp, startEngine, tidyAfterKill, wantedFirst } from './engine/start.ts';
import { findStopFile, withStopFile } from './engine/stop-file.ts';
import type { AutodevOptions } from './options.ts';
import type { StopReason } from './record/events.ts';
import { costOf, noticesOf, type Unit } from './record/unit.ts';
import { pruneBranches, removeLoopWorktrees } from './worktrees/remove.ts';

export interface AutodevResult {
  stop_reason: StopReason;
  message: string;
  /** This and the next two are null if the loop had nothing to do, or was stopped before it began. */
  run: string | null;
  blackbox: string | null;
  branch: string | null;
  /** Branches with work that the run's own does not have. */
  kept_branches: string[];
  /** What happened to the user's own files and branches, and which other runs are unfinished. */
  notices: string[];
  /** This and the next cover the whole run, with what it did before it was resumed. */
  cost_usd: number;
  units: Unit[];
}

/** Does a source's work on a branch, until it is done or something stops it. A run that is not done is resumed. */
export async function runAutodev(project: Project, options: AutodevOptions): Promise<AutodevResult> {
  return withStopFile(project.planning, options.signal, (signal, look) => {
    const setup = setUp(project, options, signal);
    return withClaim(project, async (afterKill) => {
      await tidyAfterKill(setup, afterKill);
      const { decision, resumed, name, elsewhere, unfinished } = await wantedFirst(setup);
      if (!resumed && decision.do === 'stop' && decision.reason === 'complete') {
        const where = elsewhere
          ? ` That is on the branch ${name}: \`pan merge request ${name}\` asks for the merge.`
          : '';
        return withoutRun({ ...decision, message: decision.message + where });
      }
      const engine = await startEngine({ ...setup, cautions: [...setup.cautions, ...unfinished] }, name, resumed);
      const stop = await loop(engine, setup.work.next, look).catch((error) => stopFor(error, setup));
      const result = await finish(engine, setup, stop);
      return { ...result, notices: [...result.notices, ...unfinished] };
    }).catch((error) =>
      signal.aborted || Object(error).code === IN_DOUBT ? withoutRun(stopFor(error, setup)) : Promise.reject(error),
    );
  });
}

function stopFor(error: unknown, { project, signal }: Setup): Stop {
  if (signal.aborted) {
    const file = findStopFile(project.planning);
    const message = file
      ? `${file} asks for a stop. Delete it, and the same command goes on from here.`
      : 'Interrupted. The same command goes on from here.';
    return { do: 'stop', reason: 'aborted', message };
  }
  if (error instanceof PanError)
    return { do: 'stop', reason: 'needs_human', message: `${error.message.replace(/\.?$/, '.')} ${error.fix}` };
  throw error;
}

async function finish(engine: Engine, setup: Setup, { reason, message }: Stop): Promise<AutodevResult> {
  const { project, recorder, branch } = engine;
  try {
    await recover({ ...setup, recorder }, { wasWatched: true });
    await removeLoopWorktrees(project);
    rmSync(vaultOf(recorder), { recursive: true, force: true });
  } catch (error) {
    // What has stopped the loop may stand in the way of this too, and the next start tries again.
    if (!(error instanceof PanError) || reason === 'complete') throw error;
  }
  const refused = recorder.units.flatMap(({ merges = [] }) =>
    merges.flatMap((merge) => (merge.merged ? [] : merge.branch)),
  );
  const { kept } = await pruneBranches(project, [`${branch.name}-*`], refused);
  if (reason !== 'aborted') rmSync(engine.memory, { recursive: true, force: true });
  recorder.add({ type: 'run-stopped', stop_reason: reason, message });
  const { id: run, file: blackbox, units } = recorder;
  return {
    stop_reason: reason,
    message: recorder.asRecorded(message),
    run,
    blackbox,
    branch: branch.name,
    kept_branches: kept,
    notices: noticesOf(units),
    cost_usd: costOf(units),
    units,
  };
}

function withoutRun({ reason, message }: Stop): AutodevResult {
  const none = { run: null, blackbox: null, branch: null, kept_branches: [], notices: [], cost_usd: 0, units: [] };
  return { stop_reason: reason, message, ...none };
}
