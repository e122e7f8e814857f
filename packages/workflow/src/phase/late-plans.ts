import { coversPath, fileOf, type JudgeOptions, withLab } from '@pan/gates';
import type { Tree } from '@pan/repo';
import { knowsAnyPlan } from '../basis/basis.ts';
import type { PhaseContext } from './context.ts';

/**
 * A plan that arrives after code has changed may declare only what was still to come: tests that nobody had edited,
 * and that still passed.
 */
export async function declaredInTime(
  context: PhaseContext,
  id: string,
  selectors: string[],
  judging: JudgeOptions,
): Promise<string[]> {
  const { project, bench, footing } = context;
  // If git has seen no plan at all, nothing shows which came first.
  if (selectors.length === 0 || !knowsAnyPlan(footing)) return selectors;
  const late = footing.latePlans[id];
  const tree = await bench.tree(late ? late.before : await project.repo.resolve('HEAD'));
  const edited = (await bench.diff(footing.base.tree, tree)).filter(({ path }) => project.isCode(path));
  const unedited = selectors.filter((selector) => !edited.some(({ oldPath }) => coversPath(fileOf(selector), oldPath)));
  if (edited.length === 0) return unedited;
  const purpose = `the tests that plan ${id} declares, as things stood when it was added`;
  return passingIn(context, { tree, purpose }, unedited, judging);
}

/** The selectors whose tests pass in a tree. A judgement that runs no tests takes them all. */
export async function passingIn(
  { bench, footing }: PhaseContext,
  { tree, purpose }: { tree: Tree; purpose: string },
  selectors: string[],
  judging: JudgeOptions,
): Promise<string[]> {
  if (selectors.length === 0 || judging.only?.includes('replay') === false) return selectors;
  const only = selectors.map((selector) => ({ file: fileOf(selector) }));
  const results = await withLab(bench, footing.base, judging, async ({ lab }) =>
    lab.run({ purpose, tree, suites: await lab.suites('base'), only }),
  );
  return selectors.filter((selector) => {
    const statuses = results.selected(selector).map(({ status }) => status);
    return statuses.includes('passed') && !statuses.includes('failed');
  });
}
