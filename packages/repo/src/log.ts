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

export const STATUS_NAMES: Record<string, 'added' | 'deleted' | undefined> = { A: 'added', D: 'deleted' };

export async function readLog(root: string, { after = [], touching = [] }: LogOptions): Promise<Commit[]> {
  const format = ['-z', '--format=%x00%H %P', '--name-status', '--no-renames', '--no-show-signature', '--root'];
  const order = ['--topo-order', '--reverse', '--full-diff'];
  // On a branch with no commits yet, HEAD is missing.
  const range = ['--ignore-missing', 'HEAD', ...after.map((commit) => `^${commit}`)];
  const output = await git(root, ['--literal-pathspecs', 'log', ...format, ...order, ...range, '--', ...touching]);
  return output.slice(1).split('\0\0').filter(Boolean).map(parseCommit);
}

function parseCommit(entry: string): Commit {
  const [header = '', ...fields] = entry.split('\0');
  const [id = '', ...parents] = header.trim().split(' ');
  const files: Commit['files'] = [];
  for (let index = 0; index + 1 < fields.length; index += 2) {
    files.push({ path: fields[index + 1] ?? '', status: STATUS_NAMES[fields[index]?.trim() ?? ''] ?? 'modified' });
  }
  return { id, parents, files };
}
