import { git } from './git.ts';
import type { Repo } from './repo.ts';

/** Every line that the commits since `base` added to a file, whether or not it is still there. */
export async function linesAddedTo({ root }: Repo, path: string, base: string | undefined): Promise<string[]> {
  const patch = ['--patch', '--unified=0', '--output-indicator-new=>', '--root', '--diff-merges=first-parent'];
  const plain = ['--format=', '--text', '--no-textconv', '--no-ext-diff', '--no-color', '--no-show-signature'];
  const range = ['--no-renames', '--no-follow', '--ignore-missing', 'HEAD', ...(base ? [`^${base}`] : [])];
  const output = await git(root, ['--literal-pathspecs', 'log', ...patch, ...plain, ...range, '--', path]);
  return output.split('\n').flatMap((line) => (line.startsWith('>') ? line.slice(1) : []));
}
