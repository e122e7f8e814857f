import { digestOf } from '@pan/findings';
import { withLab } from '@pan/gates';
import { describeMutant, type JudgedMutant, type Mutant, mutate, tally } from '@pan/gates/mutation';
import { count } from '@pan/page/words';
import { Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import { faultOf, idFor } from '@pan/workflow/focus';
import type { Search, Task } from './lane.ts';

const SOURCE = /^(apps|packages)\/(?!steward\/|bench\/)[^/]+\/src\/.*\.[cm]?[jt]s$/;
const BUDGET_MS = 600_000;

/** The product's source files, in an order that the seed decides. */
export function sourcesIn({ tree, wants, seed }: Search): string[] {
  const paths = tree.paths.filter((path) => SOURCE.test(path) && wants(path));
  const rank = new Map(paths.map((path) => [path, digestOf(`${seed} ${path}`)]));
  return paths.sort((a, b) => String(rank.get(a)).localeCompare(String(rank.get(b))));
}

/** Mutates whole files, by judging them as a change that adds them. */
export async function probe(search: Search, files: readonly string[], sample: number): Promise<JudgedMutant[]> {
  const { shop, seed, signal } = search;
  const { test_command: testCommand, test_timeout: seconds } = shop.project.planning.config().workflow;
  const { mutants } = await Workbench.use(shop.project.repo, async (bench) => {
    const tree = await bench.edit(await bench.snapshot(), new Map(files.map((file) => [file, undefined])));
    const options = { policy: { testCommand, timeoutMs: seconds * 1000 }, signal };
    return withLab(bench, { commit: undefined, tree }, options, (context) =>
      mutate(context, { sample, seed, budgetMs: BUDGET_MS }),
    );
  });
  const counts = Object.entries(tally(mutants)).flatMap(([status, amount]) => (amount ? `${amount} ${status}` : []));
  search.progress([count(mutants.length, 'mutant'), ...counts].join(', ').replaceAll('_', ' '));
  if (mutants.length === 0 || mutants.some(({ status }) => status !== 'not_checked')) return mutants;
  const fix = 'Make the tests pass on the default branch.';
  throw new PanError('not_checked', `No mutant could be tried. ${mutants[0]?.reason}`, { fix });
}

export function taskForGap(mutant: JudgedMutant): Task {
  return taskToCatch(mutant, `No test notices when ${describeMutant(mutant)}.`);
}

export function taskToCatch(mutant: Mutant, title: string): Task {
  const { id, file, line, symbol: subject } = mutant;
  const item = { id: idFor('mutant', id), kind: 'mutant', category: 'tests', priority: 0 } as const;
  return { ...item, title, file, line, subject, mutant: id, detail: faultOf(mutant) };
}
