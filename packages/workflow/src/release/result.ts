import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { LEDGER_FILES } from '@pan/findings';
import { someOf } from '@pan/page/words';
import { changedBetween, mergeCommits, treeWith, undoChange, withCheckout, writeCommit } from '@pan/repo';
import type { Project } from '../open.ts';
import { Refusal } from './refusal.ts';
import type { Action } from './request.ts';

/** A commit, on no branch, with the files that the target would have after the action. */
export async function resultOf(project: Project, action: Action): Promise<string> {
  const { repo } = project;
  const { target, target_commit } = action;
  if (action.action === 'tag') return target_commit;
  const isMerge = action.action === 'merge';
  if (isMerge && !(await repo.mergeBase(target_commit, action.commit)))
    throw new Refusal('conflict', `${action.branch} shares no history with ${target}.`, `Rebase it onto ${target}.`);
  const result = isMerge
    ? await mergeCommits(repo, 'Trial merge', target_commit, action.commit)
    : await undoChange(repo, target_commit, await withLedgerOf(project, action.before, action.after), action.after);
  if ('conflicts' in result) {
    const fix = isMerge
      ? `Merge ${target} into ${action.branch}, settle the conflicts there, and make the request again.`
      : 'Later work builds on it. Roll that back too, or revert by hand on a branch and request its merge.';
    throw new Refusal('conflict', `This conflicts with ${target} in ${someOf(result.conflicts)}.`, fix);
  }
  if ((await changedBetween(repo, target_commit, result.commit)).length === 0)
    throw new Refusal('no_change', `This would change no file of ${target}.`, 'There is nothing to confirm.');
  return result.commit;
}

/** `before` with the ledger of `after`: undoing work does not undo the record of it. */
async function withLedgerOf({ repo, planningPath }: Project, before: string, after: string): Promise<string> {
  const changed = await changedBetween(repo, before, after);
  const paths = LEDGER_FILES.map((name) => `${planningPath}/${name}`).filter((path) => changed.includes(path));
  if (paths.length === 0) return before;
  const tree = await withCheckout(repo, after, (newer) =>
    withCheckout(repo, before, (older) => {
      mkdirSync(join(older.root, planningPath), { recursive: true });
      for (const path of paths)
        if (existsSync(join(newer.root, path))) cpSync(join(newer.root, path), join(older.root, path));
      return treeWith(older, paths);
    }),
  );
  return writeCommit(repo, { tree, parents: [], message: 'Before' });
}
