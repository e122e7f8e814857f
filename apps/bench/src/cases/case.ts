import type { Stage } from '../measure/stage.ts';
import type { Checked } from '../measure/world.ts';

export type Kind = 'verb' | 'hook' | 'mcp' | 'installer' | 'library';

export interface Case extends Checked {
  kind: Kind;
  name: string;
  stage: Stage;
  /** A line that is run before each run, and not timed. */
  before?: string;
  /** The aim that judges it. */
  aim?: 'read' | 'hook';
}

/** A verb's words, as they are typed after `pan`, with anything special about the case. */
type Row = string | [string, Partial<Case>];

export function verbs(stage: Stage, rows: readonly Row[], shared: Partial<Case> = {}): Case[] {
  return rows.map((row) => {
    const [words, special] = typeof row === 'string' ? [row] : row;
    return { kind: 'verb', name: words, stage, line: `pan ${words}`, ...shared, ...special };
  });
}

/** A worktree that was put back has files that git has not seen, which it would read all over again. */
export function refreshed(worktree: string): Partial<Case> {
  return { before: `git -C '${worktree}' status` };
}
