import { logEntries, OLDEST_FIRST } from './log.ts';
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
  const range = ['--end-of-options', ...tips, ...(base ? [`^${base}`] : []), '--'];
  const entries = await logEntries(root, '%H %P%n%s', ['--name-only', ...OLDEST_FIRST, ...range]);
  return entries.map(({ header, fields: paths }) => {
    const [ids = '', subject = ''] = header.split('\n');
    const [id = '', ...parents] = ids.trim().split(' ');
    return { id, parents, subject, paths };
  });
}

/** The commits that lead to `tip` and have this text in their message, oldest first. `at` is in epoch milliseconds. */
export async function commitsSaying(
  { root }: Repo,
  tip: string,
  text: string,
): Promise<{ id: string; at: number; message: string }[]> {
  const search = ['--fixed-strings', `--grep=${text}`, '--end-of-options', tip, '--'];
  return (await logEntries(root, '%H %ct %B', [...OLDEST_FIRST, ...search])).map(({ header }) => {
    const [id = '', seconds, ...words] = header.split(' ');
    return { id, at: Number(seconds) * 1000, message: words.join(' ') };
  });
}
