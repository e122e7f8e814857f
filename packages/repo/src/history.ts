import { git } from './git.ts';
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
