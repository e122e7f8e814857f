import type { Files } from '@pan/harness';
import { Repo, Workbench } from '@pan/repo';
import { timeStaticRules } from '../aims/static-rules.ts';
import type { Options } from '../options.ts';
import { aimsSection } from '../report.ts';
import { print } from '../script.ts';
import { recentCommits } from './commits.ts';

interface Edit {
  path: string;
  before: string;
  after: string;
}

const CODE = /\.([cm]?[jt]sx?|py|go|rs|java)$/;
const SEARCHED_COMMITS = 2000;

/** Times the static rules on one change that is made of the repositories' real edits. */
export async function staticSpeed(options: Options): Promise<void> {
  const { paths, files = 300 } = options;
  const edits: Edit[] = [];
  for (const [index, folder] of paths.entries()) {
    const share = Math.ceil((files - edits.length) / (paths.length - index));
    const found = await latestEdits(await Repo.open(folder), share);
    edits.push(...found.map((edit) => ({ ...edit, path: `project${index}/${edit.path}` })));
  }
  const kilobytes = edits.reduce((sum, { after }) => sum + after.length, 0) / 1000 / edits.length;
  const what = `${edits.length} real files, of ${kilobytes.toFixed(1)} kB on average`;
  const side = (name: 'before' | 'after'): Files => Object.fromEntries(edits.map((edit) => [edit.path, edit[name]]));
  print(aimsSection(await timeStaticRules(what, () => ({ before: side('before'), after: side('after') }), options)));
}

/** The last real edit to each of the code files that changed most recently. */
function latestEdits(repo: Repo, amount: number): Promise<Edit[]> {
  return Workbench.use(repo, async (bench) => {
    const edits = new Map<string, Edit>();
    for (const { id, parent } of recentCommits(repo.root, SEARCHED_COMMITS)) {
      const [base, head] = await Promise.all([bench.tree(parent), bench.tree(id)]);
      for (const { path, status } of await bench.diff(base, head)) {
        if (status !== 'modified' || !CODE.test(path) || edits.has(path)) continue;
        const [before = '', after = ''] = await Promise.all([base.read(path), head.read(path)]);
        if (edits.set(path, { path, before, after }).size === amount) return [...edits.values()];
      }
    }
    return [...edits.values()];
  });
}
