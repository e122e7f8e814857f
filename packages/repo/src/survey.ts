import { git, splitNul } from './git.ts';
import { logEntries } from './log.ts';
import { EXCLUDES, NEVER_WORK } from './snapshot.ts';

// Questions about many files at once. Paths are from `folder`, which may be any folder of a working tree.

/** The files that git tracks or would track. A tracked file is listed even if it has been deleted. */
export async function listFiles(folder: string): Promise<string[]> {
  const listed = await git(folder, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', ...EXCLUDES]);
  return [...new Set(splitNul(listed))].sort();
}

/** Those of the paths that git ignores, whether or not they exist. */
export async function ignoredAmong(folder: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const input = paths.map((path) => `./${path}\0`).join('');
  // Git gives up on a path beyond a symbolic link, with 128.
  const ignored = await git(folder, ['check-ignore', '-z', '--stdin'], { input, answers: [1, 128] });
  return splitNul(ignored).map((path) => path.slice('./'.length));
}

/** All that git does not track, ignored or not. Folders end in a slash and are not entered. */
export async function listUntracked(folder: string): Promise<{ path: string; isWork: boolean }[]> {
  const paths = splitNul(await git(folder, ['ls-files', '-z', '--others', '--directory', '--no-empty-directory']));
  return paths.map((path) => ({ path, isWork: !path.split('/').some((name) => NEVER_WORK.includes(name)) }));
}

/** When each file in or under these paths was first and last committed, in milliseconds. */
export async function commitTimes(
  folder: string,
  paths: readonly string[],
): Promise<Map<string, { first: number; last: number }>> {
  const times = new Map<string, { first: number; last: number }>();
  if (paths.length === 0) return times;
  // A line holds one path, so one with a line break is an argument.
  const [odd, plain] = [paths.filter((path) => /[\r\n]/.test(path)), paths.filter((path) => !/[\r\n]/.test(path))];
  const args = ['--name-only', '--relative', 'HEAD', '--stdin', '--', ...odd];
  for (const { header, fields: files } of await logEntries(folder, '%at', args, ['--', ...plain, ''].join('\n'))) {
    const time = Number(header) * 1000;
    for (const file of files) {
      const { first = time, last = time } = times.get(file) ?? {};
      times.set(file, { first: Math.min(first, time), last: Math.max(last, time) });
    }
  }
  return times;
}
