import { listTodos, recordSession } from '@pan/planning';
import { withLock } from '@pan/store';
import type { Project } from '../open.ts';
import { readStatus, type Status } from '../status.ts';
import { uncommittedFiles } from '../work.ts';
import { type Note, notesIn, shelveNotes } from './note.ts';

export interface Resumption extends Pick<Status, 'percent' | 'next'> {
  notes: Note[];
  /** Ways in which the project is no longer as the newest note left it. */
  moved: string[];
  stopped_at: string | null;
  uncommitted: string[];
  blockers: string[];
  todos: number;
  /** Where the notes went, if they were cleared. */
  shelved: string[];
}

/** Where work stopped. With `clear`, the notes count as taken up. */
export async function resume(project: Project, { clear = false } = {}): Promise<Resumption> {
  const { planning } = project;
  const [notes, state] = [notesIn(planning), planning.state()];
  const { percent, next } = await readStatus(planning);
  const resumption = {
    notes,
    moved: notes[0] ? await movedSince(project, notes[0]) : [],
    stopped_at: state?.session.stoppedAt ?? null,
    uncommitted: (await uncommittedFiles(project)).work.map((path) => project.fromRepo(path)),
    blockers: state?.blockers ?? [],
    todos: listTodos(planning).length,
    percent,
    next,
  };
  const shelved = clear && notes.length > 0 ? await withLock(planning.dir, () => shelveNotes(planning)) : [];
  if (shelved.length > 0) await recordSession(planning, { stoppedAt: `Resumed from ${shelved[0]}` });
  return { ...resumption, shelved };
}

async function movedSince({ repo, isCode }: Project, { branch, commit }: Note): Promise<string[]> {
  const now = await repo.currentBranch();
  if (branch && now !== branch) return [`The note was left on ${branch}, and this is ${now ?? 'no branch'}.`];
  if (!commit) return [];
  if (!(await repo.isAncestor(commit, 'HEAD')))
    return ['The commit at which the note was left is not in this history.'];
  const paths = (await repo.log({ after: [commit] })).flatMap(({ files }) => files.map(({ path }) => path));
  const changed = [...new Set(paths)].filter(isCode);
  const named = changed.length > 10 ? `${changed.length} files` : changed.join(', ');
  return changed.length > 0 ? [`Commits since the note have changed ${named}.`] : [];
}
