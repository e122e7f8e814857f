import { basename } from 'node:path';
import type { Reason } from '@pan/gates';
import { Repo, Workbench } from '@pan/repo';
import type { Options } from '../options.ts';
import { print } from '../script.ts';
import { recentCommits } from './commits.ts';
import { changeBetween, judgeStatically } from './static-gates.ts';

interface Verdict {
  commit: string;
  reasons: Reason[];
  warnings: Reason[];
}

/** Judges each recent commit against its parent, with the static gates and no plan. */
export async function falseAlarms({ paths, commits = 200, warnings: isVerbose }: Options): Promise<void> {
  const all: Verdict[] = [];
  for (const folder of paths) {
    const verdicts = await judgeHistory(await Repo.open(folder), commits);
    print(summary(basename(folder), verdicts));
    for (const { commit, reasons, warnings } of verdicts) {
      for (const reason of reasons) print(describe('refused', commit, reason));
      for (const warning of isVerbose ? warnings : []) print(describe('warned', commit, warning));
    }
    all.push(...verdicts);
  }
  print(summary('all', all));
}

function judgeHistory(repo: Repo, amount: number): Promise<Verdict[]> {
  return Workbench.use(repo, async (bench) => {
    const verdicts: Verdict[] = [];
    for (const { id, parent } of recentCommits(repo.root, amount)) {
      const [base, head] = await Promise.all([bench.tree(parent), bench.tree(id)]);
      verdicts.push({ commit: id, ...(await judgeStatically(await changeBetween(bench, base, head))) });
    }
    return verdicts;
  });
}

function summary(name: string, verdicts: readonly Verdict[]): string {
  const share = ({ length }: readonly Verdict[]): string =>
    `${length} (${((100 * length) / verdicts.length).toFixed(2)}%)`;
  const refused = verdicts.filter(({ reasons }) => reasons.length > 0);
  const warned = verdicts.filter(({ reasons, warnings }) => reasons.length === 0 && warnings.length > 0);
  return `${name}: ${verdicts.length} commits, ${share(refused)} refused, ${share(warned)} warned`;
}

function describe(verdict: string, commit: string, { rule, file, line, message, excerpt = [] }: Reason): string {
  const lines = excerpt.map(
    ({ change, text }) => `\n      ${{ added: '+', removed: '-', same: ' ' }[change]} ${text.trim()}`,
  );
  return `  ${verdict} ${commit.slice(0, 8)} ${rule} ${file}:${line} ${message}${lines.join('')}`;
}
