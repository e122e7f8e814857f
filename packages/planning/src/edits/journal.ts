import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { posix } from 'node:path';
import { PanError } from '@pan/store';
import type { Planning } from '../tree/planning.ts';
import { JOURNAL, type Prepared, pathsOf, prepareSteps, type Step, takeSteps } from './steps.ts';

/**
 * An edit that would do something else if it were decided again, as `phase remove 2` would.
 * On disk it is one line of JSON, followed by a dot for each step that has been taken.
 */
export interface Journal {
  command: string;
  steps: Step[];
  result: unknown;
  taken: number;
}

export function journalFile(planning: Planning): string {
  return `${planning.folder}/${JOURNAL}`;
}

/** Records the edit, and then makes it. One that cannot begin leaves no record. */
export async function runJournalled(planning: Planning, edit: Omit<Journal, 'taken'>): Promise<void> {
  const { disk } = planning;
  const file = journalFile(planning);
  await takeSteps(disk, [{ kind: 'write', file, text: `${JSON.stringify(edit)}\n` }]);
  const prepared = await prepareSteps(disk, edit.steps).catch((error) => {
    rmSync(disk.path(file));
    throw error;
  });
  await takeNoting(disk.path(file), prepared);
}

/** The edit that was cut short, if there is one. */
export function readJournal(planning: Planning): Journal | undefined {
  const file = journalFile(planning);
  if (!planning.disk.exists(file)) return undefined;
  const [edit = '', dots = ''] = readFileSync(planning.disk.path(file), 'utf8').split('\n');
  try {
    const journal: Journal = { ...JSON.parse(edit), taken: dots.trim().length };
    const outside = pathsOf(journal.steps).find((path) =>
      posix.relative(planning.folder, path.replaceAll('\\', '/')).startsWith('..'),
    );
    if (outside) throw new Error(`${outside} is outside the planning folder`);
    return journal;
  } catch (cause) {
    throw new PanError('invalid_journal', `${file} is not a record of an edit: ${(cause as Error).message}.`, {
      fix: 'Delete it.',
      file,
      cause,
    });
  }
}

export async function finishJournal(planning: Planning, { command, steps, taken }: Journal): Promise<void> {
  const { disk } = planning;
  const journal = journalFile(planning);
  const left = steps.slice(taken);
  for (const step of left) {
    if (step.kind === 'write' && disk.exists(step.file) && ![step.before, step.text].includes(disk.read(step.file))) {
      throw new PanError('edit_conflict', `${step.file} has changed since \`${command}\` was interrupted.`, {
        fix: `Undo that change and run the command again, or delete ${journal} and finish by hand.`,
        file: step.file,
      });
    }
  }
  await takeNoting(disk.path(journal), await prepareSteps(disk, left));
}

async function takeNoting(journal: string, prepared: readonly Prepared[]): Promise<void> {
  for (const take of prepared) {
    await take();
    appendFileSync(journal, '.');
  }
  rmSync(journal);
}
