import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { hostNamed } from '@pan/adapters';
import { recoverSession } from '@pan/adapters/session';
import { lastMoved, Repo } from '@pan/repo';
import { twinIn } from '../worktrees/create.ts';
import { finishAdvance } from './advance.ts';
import { Branch } from './branch.ts';
import { type Checkpoint, readCheckpoint, unitFolder } from './checkpoint.ts';
import { type Concluder, conclude, spendOf } from './conclude.ts';
import { type Engine, finishUnit } from './engine.ts';
import { Purse } from './purse.ts';
import type { Aftermath } from './settle.ts';

const CUT = { ok: false, failure: 'interrupted' } as const;

type Recoverer = Omit<Concluder, 'purse'> & Pick<Engine, 'host' | 'env'>;

/** Finishes the units that a kill or an interruption left open: ends their hosts, and keeps their work and their cost. */
export async function recover(setup: Recoverer): Promise<void> {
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
        return { start, checkpoint, result: await recoverSession(host, { folder, env }) };
      }),
  );
  await finishAdvance(project);
  for (const { start, checkpoint, result } of open) {
    const scene = checkpoint && (await sceneOf(engine, checkpoint, result.lastAlive));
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

/** Where the session worked, told apart from what a person has done there since. Undefined if the place is gone. */
async function sceneOf(
  { project: home }: Recoverer,
  checkpoint: Checkpoint,
  lastAlive: number,
): Promise<Omit<Aftermath, 'start'> | undefined> {
  const { job, place, tips } = checkpoint;
  if (job.branch && !existsSync(join(place.root, '.git'))) return undefined;
  const project = job.branch ? twinIn(home, await Repo.open(place.root)) : home;
  const { repo } = project;
  const hasPersonMoved = ((await lastMoved(repo, 'HEAD')) ?? 0) > lastAlive;
  // History that a person has taken up is not the loop's to put right.
  const kept = hasPersonMoved ? { ...checkpoint, tips: { ...tips, own: null } } : checkpoint;
  if (hasPersonMoved && (await repo.currentBranch()) !== place.branch) {
    if (!(await repo.resolve(`refs/heads/${place.branch}`))) return undefined;
    // What the checkout brings is the agent's, whatever time its files now have.
    return {
      checkpoint: { ...kept, tips: { own: null } },
      place: await Branch.enter(project, place.branch),
      lastAlive: Infinity,
    };
  }
  const isLater = (path: string): boolean =>
    (lstatSync(join(repo.root, path), { throwIfNoEntry: false })?.ctimeMs ?? 0) > lastAlive;
  const persons = job.branch ? [] : (await repo.uncommitted()).filter((path) => project.isCode(path) && isLater(path));
  return {
    checkpoint: kept,
    place: new Branch(project, place.branch, new Set([...place.foreign, ...persons])),
    lastAlive,
  };
}
