import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hostNamed } from '@pan/adapters';
import { recoverSession } from '@pan/adapters/session';
import { Repo } from '@pan/repo';
import type { Project } from '@pan/workflow';
import { twinIn } from '../worktrees/create.ts';
import { finishAdvance } from './advance.ts';
import { Branch } from './branch.ts';
import { type Checkpoint, checkpointTime, readCheckpoint, unitFolder } from './checkpoint.ts';
import { type Concluder, conclude, spendOf } from './conclude.ts';
import { type Engine, finishUnit } from './engine.ts';
import { type Meanwhile, NOTHING_MEANWHILE, readMeanwhile } from './meanwhile.ts';
import { Purse } from './purse.ts';
import { startOf } from './resume.ts';
import type { Aftermath } from './settle.ts';

const CUT = { ok: false, failure: 'interrupted' } as const;

type Recoverer = Omit<Concluder, 'purse'> & Pick<Engine, 'host' | 'env'>;

/** Finishes the units that a kill or an interruption left open: ends their hosts, and keeps their work and their cost. */
export async function recover(setup: Recoverer, { wasWatched }: { wasWatched: boolean }): Promise<void> {
  const { project, recorder, env } = setup;
  const engine = { ...setup, purse: new Purse(project.planning) };
  const finished = new Set(recorder.units.map(({ id }) => id));
  const open = await Promise.all(
    recorder.started
      .filter(({ id }) => !finished.has(id))
      .map(async (start) => {
        const folder = unitFolder(recorder.privateFolder, start.id);
        const checkpoint = await readCheckpoint(folder);
        const host = !checkpoint || checkpoint.host === engine.host.name ? engine.host : hostNamed(checkpoint.host);
        return {
          start,
          checkpoint,
          begun: checkpointTime(folder),
          result: await recoverSession(host, { folder, env }),
        };
      }),
  );
  const branch = startOf(recorder)?.branch;
  const checkpoint = open.find((unit) => unit.checkpoint)?.checkpoint;
  const lastAlive = Math.max(...open.flatMap(({ begun, result }) => [begun, result.lastAlive]));
  const isGivenUp = checkpoint && !wasWatched && (await isGone(project, branch, checkpoint));
  const meanwhile =
    branch && checkpoint && !wasWatched && !isGivenUp
      ? await readMeanwhile(project, branch, checkpoint, lastAlive)
      : NOTHING_MEANWHILE;
  await finishAdvance(project);
  for (const { start, checkpoint, result } of open) {
    const scene = checkpoint && !isGivenUp && (await sceneOf(project, checkpoint, meanwhile));
    const outcome = result.ok ? { ok: true, said: result.text } : CUT;
    const ran = result.lastAlive > 0 ? result : undefined;
    if (scene) await conclude(engine, { start, ...scene }, ran, outcome);
    else
      finishUnit(engine, {
        ...start,
        ...CUT,
        ...(ran && spendOf(engine, ran, CUT.failure)),
        end_commit: start.start_commit,
      });
  }
}

/** A branch with no commit yet has no ref either. */
async function isGone({ repo }: Project, branch: string | undefined, { tips }: Checkpoint): Promise<boolean> {
  return tips.own !== null && !(await repo.resolve(`refs/heads/${branch}`));
}

/** Where the session worked. Undefined if the place is gone. */
async function sceneOf(
  home: Project,
  checkpoint: Checkpoint,
  meanwhile: Meanwhile,
): Promise<Omit<Aftermath, 'start'> | undefined> {
  const { job, place } = checkpoint;
  if (job.branch && !existsSync(join(place.root, '.git'))) return undefined;
  const project = job.branch ? twinIn(home, await Repo.open(place.root)) : home;
  const foreign = new Set([...place.foreign, ...(job.branch ? [] : meanwhile.later)]);
  return { checkpoint, meanwhile, place: new Branch(project, place.branch, foreign, place.ignored) };
}
