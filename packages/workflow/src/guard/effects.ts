import { resolve } from 'node:path';
import type { Action, FileChange } from '@pan/adapters/hooks';
import { readPatch } from './patch.ts';
import { mayHaveEffects } from './shell/screen.ts';

/** A file change with an absolute path. `restore` takes the file's content from git. */
export interface Change extends Omit<FileChange, 'how'> {
  how: FileChange['how'] | 'restore';
  /** Set if ignored files go too, with the patterns that are spared. */
  sparing?: string[];
}

export interface PanCall {
  program: 'pan' | 'pan-install';
  args: string[];
  /** Undefined after a `cd` that cannot be followed. */
  cwd: string | undefined;
}

/** A call of git or of gh. */
export interface ToolCall {
  program: string;
  subcommand: string;
  args: string[];
}

/** All that the rules look at in an action. */
export interface Effects {
  changes: Change[];
  calls: PanCall[];
  toolCalls: ToolCall[];
}

/**
 * Adds to `effects` as it goes, so that what was found before a failure still counts. A script that can neither write
 * nor call PAN is read only with `readsAll`.
 */
export async function collectEffects(action: Action, cwd: string, effects: Effects, readsAll: boolean): Promise<void> {
  if (action.kind !== 'shell') {
    const changes = action.kind === 'file' ? action.changes : readPatch(action.patch);
    for (const change of changes) effects.changes.push({ ...change, path: resolve(cwd, change.path) });
  } else if (readsAll || mayHaveEffects(action.command)) {
    const { readScript } = await import('./shell/script.ts');
    readScript(action.command, resolve(cwd, action.folder ?? '.'), effects);
  }
}
