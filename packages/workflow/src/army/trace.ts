import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Planning } from '@pan/planning';
import { hideFromGit, PanError, readText, withLock, writeAtomic } from '@pan/store';

const FOLDER = 'orchestration';

export interface Spawn {
  id: number;
  agent: string;
  phase: string | null;
  /** What it counts against: its phase, or else the milestone's work on no phase. */
  account: string;
  plan?: string;
  points: number;
  granted_at: string;
  /** When the hook saw the agent start. */
  started_at?: string;
  finished_at?: string;
  /** In the conductor's words. Nothing is decided on it. */
  outcome?: string;
  /** A person's reset has freed what it took. */
  released?: true;
}

export async function readTrace({ dir, folder }: Planning): Promise<Spawn[]> {
  const text = await readText(join(dir, FOLDER, 'trace.json'));
  try {
    return text === undefined ? [] : JSON.parse(text).spawns.map((spawn: Spawn) => ({ ...spawn }));
  } catch (cause) {
    const file = `${folder}/${FOLDER}/trace.json`;
    throw new PanError('trace_unreadable', `${file} cannot be read, so the spawns cannot be counted.`, {
      fix: 'A person removes the file, which starts the counts again.',
      file,
      cause,
    });
  }
}

/** `edit` changes the spawns in place, while no other process can. */
export function editTrace<T>(planning: Planning, edit: (spawns: Spawn[]) => T): Promise<T> {
  const folder = hideFromGit(join(planning.dir, FOLDER));
  return withLock(folder, async () => {
    const spawns = await readTrace(planning);
    const result = edit(spawns);
    await writeAtomic(join(folder, 'trace.json'), `${JSON.stringify({ spawns }, null, 2)}\n`);
    return result;
  });
}

export function isAborted({ dir }: Planning): boolean {
  return existsSync(join(dir, FOLDER, 'abort'));
}

export function abortConductor(planning: Planning): Promise<void> {
  return writeAtomic(join(hideFromGit(join(planning.dir, FOLDER)), 'abort'), '');
}

/** Lifts an abort and starts the counts again. The trace keeps its history. */
export async function resetConductor(planning: Planning): Promise<void> {
  await editTrace(planning, (spawns) => {
    for (const spawn of spawns) spawn.released = true;
  });
  await rm(join(planning.dir, FOLDER, 'abort'), { force: true });
}
