import { parseChanges } from './diff.ts';
import { git } from './git.ts';

export interface Commit {
  id: string;
  parents: string[];
  /** Empty for a merge. A rename is a deletion and an addition. */
  files: { path: string; status: 'added' | 'deleted' | 'modified' }[];
}

export interface LogOptions {
  /** Leave out these commits and their ancestors. */
  after?: readonly string[];
  /** Keep only commits that touch these files or folders. Their `files` are still complete. */
  touching?: readonly string[];
}

// A user's settings could add signatures and colours, follow renames, hide the first commit or change the encoding.
const LOG = ['--literal-pathspecs', '-c', 'log.follow=false', 'log', '-z', '--root', '--no-renames', '--no-color'];
const PLAIN = ['--no-show-signature', '--encoding=UTF-8', '--ignore-missing'];
export const OLDEST_FIRST = ['--topo-order', '--reverse'];

/** For each commit, its text in `format`, which must not be empty, and the fields that list its files. */
export async function logEntries(
  folder: string,
  format: string,
  args: readonly string[],
  input?: string,
): Promise<{ header: string; fields: string[] }[]> {
  const output = await git(folder, [...LOG, ...PLAIN, `--format=%x00${format}`, ...args], { input });
  return (output === '' ? [] : output.slice(1, -1).split('\0\0')).map((entry) => {
    const [header = '', ...fields] = entry.replace('\0\n', '\0').split('\0');
    return { header, fields };
  });
}

export async function readLog(root: string, { after = [], touching = [] }: LogOptions): Promise<Commit[]> {
  const range = ['HEAD', ...after.map((commit) => `^${commit}`), '--', ...touching];
  const entries = await logEntries(root, '%H %P', ['--name-status', '--full-diff', ...OLDEST_FIRST, ...range]);
  return entries.map(({ header, fields }) => {
    const [id = '', ...parents] = header.trim().split(' ');
    return {
      id,
      parents,
      files: parseChanges(fields).map(({ path, status }) => ({ path, status })) as Commit['files'],
    };
  });
}
