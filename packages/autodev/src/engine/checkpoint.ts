import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeAtomic } from '@pan/store';
import type { Job } from '../decide/decision.ts';
import type { Unit } from '../record/unit.ts';
import type { Assignment } from '../source.ts';
import type { Books } from './books.ts';
import type { Tips } from './reclaim.ts';

const FILE = 'checkpoint.json';

/** How things stood before a session: all that the next start needs to finish the unit, should this process die. */
export interface Checkpoint {
  job: Job;
  assignment: Pick<Assignment, 'planned' | 'subject' | 'founds'>;
  host: string;
  launch: Pick<Unit, 'host_version' | 'model'>;
  /** Where the session ran: the project itself, or its twin in a worktree. */
  place: { root: string; branch: string; foreign: string[]; ignored: readonly string[] };
  /** For a session that may change no code: what was uncommitted before it. */
  leftovers?: string[] | undefined;
  tips: Tips;
  books: Books;
  /** The project's own, while the session is in a worktree. */
  homeBooks?: Books | undefined;
}

export function unitFolder(privateFolder: string, unit: number): string {
  return join(privateFolder, `unit-${unit}`);
}

export function makeUnitFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

export async function writeCheckpoint(folder: string, checkpoint: Checkpoint): Promise<void> {
  await writeAtomic(join(folder, FILE), JSON.stringify(checkpoint));
}

export async function readCheckpoint(folder: string): Promise<Checkpoint | undefined> {
  const text = await readText(join(folder, FILE));
  return text === undefined ? undefined : JSON.parse(text);
}

/** In the file system's own time, which lags the clock's. */
export function checkpointTime(folder: string): number {
  return statSync(join(folder, FILE), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function noteLaunch(folder: string, argv: readonly string[]): void {
  writeFileSync(join(folder, 'argv'), argv.join('\0'));
}

/** Undefined if the host was never launched. */
export async function argvIn(folder: string): Promise<string[] | undefined> {
  return (await readText(join(folder, 'argv')))?.split('\0');
}
