import { statSync } from 'node:fs';
import { join } from 'node:path';
import { git } from './git.ts';
import type { Repo } from './repo.ts';

const LONGEST_LOG = 1000;

export interface Move {
  /** Where the ref went. */
  commit: string;
  /** Epoch seconds. */
  second: number;
  /** Git's own words, such as `commit: …` or `fetch: …`. */
  how: string;
}

/** A ref's latest moves, newest first. `HEAD` is this working tree's own. Empty if git keeps no log of it. */
export async function movesOf(repo: Repo, ref: string): Promise<Move[]> {
  const format = ['--no-show-signature', '--date=unix', '--format=%H%x00%gd%x00%gs'];
  const log = await git(
    repo.root,
    ['log', '--walk-reflogs', `-${LONGEST_LOG}`, ...format, '--end-of-options', ref, '--'],
    {
      answers: [128],
    },
  );
  return log
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [commit = '', selector = '', how = ''] = line.split('\0');
      return { commit, second: Number(/\{(\d+)\}$/.exec(selector)?.[1]), how };
    });
}

/** The latest time at which a ref can have moved, in epoch milliseconds. Infinity if git keeps no log of it. */
export async function lastMoved(repo: Repo, ref: string): Promise<number> {
  // The log's entries have whole seconds. Its file, where there is one, tells more.
  const file = statSync(join(ref === 'HEAD' ? repo.gitDir : repo.commonDir, 'logs', ref), { throwIfNoEntry: false });
  return file?.mtimeMs ?? (((await movesOf(repo, ref))[0]?.second ?? Infinity) + 1) * 1000;
}
