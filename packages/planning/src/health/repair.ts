import { withLock } from '@pan/store';
import { applyEdit } from '../edits/change.ts';
import { finishJournal, readJournal } from '../edits/journal.ts';
import { pathsOf } from '../edits/steps.ts';
import { countPlans, syncState } from '../edits/sync.ts';
import type { Planning } from '../tree/planning.ts';
import { builtPlans } from '../tree/progress.ts';
import { diagnose } from './diagnose.ts';

/** Only what follows from the files is repaired. Nothing here ticks a phase or a requirement. */
const REPAIRS = {
  edit_interrupted: (planning) =>
    withLock(planning.dir, async () => {
      const journal = readJournal(planning);
      if (journal) await finishJournal(planning, journal);
      return { changed: pathsOf(journal?.steps ?? []) };
    }),
  state_missing: syncState,
  state_stale: syncState,
  progress_stale: (planning) =>
    applyEdit(planning, () => ({
      steps: countPlans(
        planning,
        planning.phases().filter((phase) => builtPlans(phase).length > 0),
      ),
      result: {},
    })),
} satisfies Record<string, (planning: Planning) => Promise<{ changed: string[] }>>;

export type Repairable = keyof typeof REPAIRS;

/** In the order in which to repair them. */
export const REPAIRABLE = Object.keys(REPAIRS) as Repairable[];

export function isRepairable(code: string): code is Repairable {
  return Object.hasOwn(REPAIRS, code);
}

/** Repairs the problems of one class, if the tree has any, and gives the paths that changed. */
export async function repair(planning: Planning, code: Repairable): Promise<string[]> {
  if (!diagnose(planning).some((problem) => problem.code === code)) return [];
  return (await REPAIRS[code](planning)).changed;
}
