// The entry for hooks, which start a process for each event and load nothing else of this package.
import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { redactor } from '@pan/autodev';
import { hideFromGit } from '@pan/store';
import { confined, OPTIMIZATION } from './paths.ts';

/** From the planning folder, the older first. */
export const TRACE_FILES = [`${OPTIMIZATION}/traces/older.jsonl`, `${OPTIMIZATION}/traces/newer.jsonl`] as const;

const FILE_BYTES = 1_000_000;
export const LONGEST_TEXT = 400;
const WORKTREE = /[/\\]\.pan[/\\]worktrees[/\\][^/\\]+/;

export interface TraceEvent {
  /** A tool call that the guard denied, a stop that was blocked, or an agent's start or end. */
  type: 'denied' | 'blocked' | 'started' | 'ended';
  host: string;
  session?: string | undefined;
  agent?: string | undefined;
  /** The command or the files that were denied, or the agent's task. */
  what?: string | undefined;
  /** What the hook told the agent. */
  why?: string | undefined;
}

/** Adds to the project's trace, which git ignores and which keeps its last one to two megabytes. */
export function trace(planningDir: string, event: TraceEvent, env: NodeJS.ProcessEnv): void {
  // A worktree's own files go when it does.
  const home = planningDir.replace(WORKTREE, '');
  const [older, newer] = [join(home, TRACE_FILES[0]), confined(home, TRACE_FILES[1])];
  const line = JSON.stringify({ at: new Date().toISOString(), ...redactor(env)(event) }, (_, value) =>
    typeof value === 'string' ? value.slice(0, LONGEST_TEXT) : value,
  );
  hideFromGit(join(home, OPTIMIZATION));
  const size = statSync(newer, { throwIfNoEntry: false })?.size;
  if (size === undefined) mkdirSync(join(newer, '..'), { recursive: true });
  else if (size > FILE_BYTES) renameSync(newer, older);
  appendFileSync(newer, `${line}\n`);
}
