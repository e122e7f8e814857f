import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { posix } from 'node:path';
import { PanError } from '@pan/store';
import type { Planning } from '../tree/planning.ts';
import { JOURNAL, pathsOf, type Step, takeStep } from './steps.ts';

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

export async function startJournal(planning: Planning, edit: Omit<Journal, 'taken'>): Promise<Journal> {
  await takeStep(planning.disk, { kind: 'write', file: journalFile(planning), text: `${JSON.stringify(edit)}\n` });
  return { ...edit, taken: 0 };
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
  for (const step of steps.slice(taken)) {
    if (step.kind === 'write' && disk.exists(step.file) && ![step.before, step.text].includes(disk.read(step.file))) {
      throw new PanError('edit_conflict', `${step.file} has changed since \`${command}\` was interrupted.`, {
        fix: `Undo that change and run the command again, or delete ${journal} and finish by hand.`,
        file: step.file,
      });
    }
    await takeStep(disk, step);
    appendFileSync(disk.path(journal), '.');
  }
  rmSync(disk.path(journal));
}
