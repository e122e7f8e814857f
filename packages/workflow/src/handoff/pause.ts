import { recordSession } from '@pan/planning';
import { withLock, writeAtomic } from '@pan/store';
import type { Project } from '../open.ts';
import { uncommittedFiles } from '../work.ts';
import { noteText } from '../written-note.ts';
import { NOTE, shelveNotes } from './note.ts';

const MOST_FILES = 50;

export interface Handoff {
  /** The first thing to do on coming back. */
  next: string;
  done?: string[];
  /** What the files do not show: choices made, dead ends, open questions. */
  notes?: string[];
}

export interface Paused {
  file: string;
  uncommitted: string[];
  /** Where earlier notes went. */
  shelved: string[];
}

/** Leaves a note for the next session, with what git and the plans can add to it. It commits nothing. */
export async function pause(project: Project, { next, done = [], notes = [] }: Handoff): Promise<Paused> {
  const { planning, repo } = project;
  const phase = planning.phases().find(({ ticked }) => !ticked);
  const [branch, commit, { work }] = await Promise.all([
    repo.currentBranch(),
    repo.resolve('HEAD'),
    uncommittedFiles(project),
  ]);
  const uncommitted = work.map((path) => project.fromRepo(path));
  const plan = phase?.planFiles.find(({ summary, superseded }) => !summary && !superseded)?.id;
  const fields = {
    phase: phase?.number,
    plan,
    status: 'paused',
    last_updated: new Date().toISOString(),
    branch,
    commit,
  };
  const unlisted =
    uncommitted.length > MOST_FILES ? [`and ${uncommitted.length - MOST_FILES} more, which \`git status\` lists`] : [];
  const text = noteText(fields, {
    Next: [next],
    Done: done,
    Notes: notes,
    Uncommitted: [...uncommitted.slice(0, MOST_FILES), ...unlisted],
  });

  const file = `${phase?.directory ?? planning.folder}/${NOTE}`;
  const shelved = await withLock(planning.dir, async () => {
    const earlier = await shelveNotes(planning);
    await writeAtomic(planning.disk.path(file), text);
    return earlier;
  });
  await recordSession(planning, { stoppedAt: `Paused before: ${next}`, resumeFile: file });
  return { file, uncommitted, shelved };
}
