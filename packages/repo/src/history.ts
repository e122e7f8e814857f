import { git, splitNul } from './git.ts';
import type { Repo } from './repo.ts';

export interface DescribedCommit {
  id: string;
  parents: string[];
  subject: string;
  paths: string[];
}

/** The commits that lead to any of `tips` and not to `base`, oldest first. A revision that is gone adds none. */
export async function commitsBetween(
  { root }: Repo,
  base: string | null,
  tips: readonly string[],
): Promise<DescribedCommit[]> {
  if (tips.length === 0) return [];
  const format = ['-z', '--format=%x00%H %P%n%s', '--name-only', '--no-renames', '--no-show-signature'];
  const range = ['--ignore-missing', '--end-of-options', ...tips, ...(base ? [`^${base}`] : []), '--'];
  const output = await git(root, ['log', ...format, '--topo-order', '--reverse', ...range]);
  return output
    .slice(1)
    .split('\0\0')
    .filter(Boolean)
    .map((entry) => {
      const [header = '', ...paths] = entry.split('\0');
      const [ids = '', subject = ''] = header.split('\n');
      const [id = '', ...parents] = ids.trim().split(' ');
      return { id, parents, subject, paths: paths.map((path) => path.trim()).filter(Boolean) };
    });
}

/** The commits that lead to `tip` and have this text in their message, oldest first. `at` is in epoch milliseconds. */
export async function commitsSaying(
  { root }: Repo,
  tip: string,
  text: string,
): Promise<{ id: string; at: number; message: string }[]> {
  const format = ['-z', '--format=%H %ct %B', '--no-show-signature', '--topo-order', '--reverse'];
  const output = await git(root, [
    'log',
    ...format,
    '--fixed-strings',
    `--grep=${text}`,
    '--end-of-options',
    tip,
    '--',
  ]);
  return splitNul(output).map((entry) => {
    const [id = '', seconds, ...words] = entry.split(' ');
    return { id, at: Number(seconds) * 1000, message: words.join(' ') };
  });
}
