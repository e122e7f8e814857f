import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { branchTips, type Tree, Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Estate } from '../estate.ts';
import { isUnder } from '../rails/evaluator.ts';
import { BOT } from '../rails/spending.ts';
import type { Lane, Search } from './lanes/lane.ts';
import type { Merged } from './merged.ts';
import type { Order } from './source.ts';

export function dossierFolder({ home }: Estate, branch: string): string {
  return join(home, 'dossiers', branch.slice(BOT.length));
}

/** The first task that a lane finds and that has not had its turn: merged, waiting on a branch, or given up. */
export async function chooseOrder(
  lane: Lane,
  search: Omit<Search, 'tree' | 'wants'>,
  { base, only, merged }: { base: string; only?: string | undefined; merged: readonly Merged[] },
): Promise<Order | undefined> {
  const { repo } = search.shop.project;
  const tasks = await Workbench.use(repo, async (bench) =>
    lane.find({ ...search, tree: await bench.tree(base), wants: within(only) }),
  );
  const taken = [...(await branchTips(repo, [`${BOT}${lane.name}/*`])).keys(), ...merged.map(({ branch }) => branch)];
  return tasks
    .map((task) => ({ task, base, branch: `${BOT}${lane.name}/${task.id.replace(/^\w+-/, '')}` }))
    .find(({ branch }) => !taken.includes(branch) && !existsSync(dossierFolder(search.estate, branch)));
}

export function refuseUnknownPath(tree: Tree, only: string | undefined): void {
  if (tree.paths.some(within(only))) return;
  throw new PanError('usage', `The default branch has no ${only}.`, { fix: "Give a path from the repository's root." });
}

function within(only = '.'): (path: string) => boolean {
  const folder = posix.join(only, '.');
  return (path) => folder === '.' || isUnder(folder, path);
}
