import { mkdirSync } from 'node:fs';
import { PanError, withLock } from '@pan/store';
import { LIMITS, overlongLine } from '../limits.ts';
import type { CoreFile } from '../names.ts';
import { attempt } from '../read.ts';
import { LINE_BREAK } from '../text/outline.ts';
import type { Planning } from '../tree/planning.ts';
import { finishJournal, readJournal, runJournalled } from './journal.ts';
import { pathsOf, type Step, takeSteps } from './steps.ts';

/** What an edit would do, and what it reports. Nothing is written until it is applied. */
export interface Decision<T> {
  steps: Step[];
  result: T;
  /** A write of the caller's own, made once nothing else can stop the steps. It is for an edit without a `command`. */
  first?: (() => Promise<void>) | undefined;
}

/** An edit's report, with the paths that it changed. */
export type Edited<T> = T & { changed: string[] };

/**
 * Reads, decides and writes under one lock. An edit of several files that cannot simply be decided again names its
 * `command`; it is then recorded first, and the same command finishes it after a crash.
 */
export function applyEdit<T>(planning: Planning, decide: () => Decision<T>, command?: string): Promise<Edited<T>> {
  // Loads the parsers first, so that those who wait for the lock do not wait for that too.
  attempt(planning.folder, () => planning.state());
  if (command !== undefined) attempt(planning.folder, () => planning.roadmap());
  mkdirSync(planning.dir, { recursive: true });
  return withLock(planning.dir, async () => {
    const journal = readJournal(planning);
    if (journal && journal.command !== command) {
      throw new PanError('edit_interrupted', `\`${journal.command}\` was interrupted, and the tree is half edited.`, {
        fix: 'Run that command again, or `pan health --repair edit_interrupted`.',
      });
    }
    const { steps, result, first }: Decision<unknown> = journal ?? decide();
    if (journal) await finishJournal(planning, journal);
    else if (command === undefined) await takeSteps(planning.disk, steps, first);
    else await runJournalled(planning, { command, steps, result });
    return { ...(result as T), changed: pathsOf(steps) };
  });
}

type Edit = (text: string, file: string) => string;

/** The write that an edit needs: none if the file comes out the same. */
export function rewriteFile(planning: Planning, file: string, edit: Edit): Step[] {
  const before = planning.disk.read(file);
  const text = readable(edit(before, file), before, file);
  return text === before ? [] : [{ kind: 'write', file, text, before }];
}

/** The same for a core file, which may be absent. */
export function rewrite(planning: Planning, kind: CoreFile, edit: Edit): Step[] {
  const file = planning.file(kind);
  return file === undefined ? [] : rewriteFile(planning, file, edit);
}

/** The same for a core file that starts from `template` if it is absent. */
export function rewriteOrCreate(planning: Planning, kind: CoreFile, template: string, edit: Edit): Step[] {
  return rewriteOrCreateFile(planning, planning.pathFor(kind), template, edit);
}

export function rewriteOrCreateFile(planning: Planning, file: string, template: string, edit: Edit): Step[] {
  if (planning.disk.exists(file)) return rewriteFile(planning, file, edit);
  return [{ kind: 'write', file, text: readable(edit(template, file), template, file) }];
}

/** An edit must not take a file past a limit, since no command could then mend it. */
function readable(text: string, before: string, file: string): string {
  const hasOverlong = (version: string): boolean => overlongLine(version.split(LINE_BREAK)) > 0;
  if (Buffer.byteLength(text) <= LIMITS.fileBytes && (!hasOverlong(text) || hasOverlong(before))) return text;
  throw new PanError('too_large', `This would take ${file}, or a line of it, past its limit.`, {
    fix: 'Keep the detail in a file of its own, and name that file here.',
    file,
  });
}

/** The date on the user's own calendar. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
