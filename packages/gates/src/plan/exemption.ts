import type { Change, ChangedFile } from '../change.ts';
import type { Intent, PlanIntent } from '../intent.ts';
import { sidesOf } from '../lab/test-side.ts';
import { newSymbols } from '../red/new-symbols.ts';
import { differsIn } from '../syntax/index.ts';
import { coversPath } from '../test-id.ts';

/** Whether a plan promises no new behaviour, by its type, and the diff bears that out. */
export async function addsNoBehaviour(change: Change, intent: Intent, plan: PlanIntent): Promise<boolean> {
  if (!['refactor', 'tests', 'docs'].includes(plan.type) || plan.changesBehaviour.length > 0) return false;
  const lists = ({ files }: PlanIntent, { path }: ChangedFile): boolean =>
    files.some((pattern) => coversPath(pattern, path));
  const source = (await sidesOf(change)).source.filter(({ role }) => role === 'source');
  // Source that a plan of another type lists is that plan's work.
  const own = source.filter((file) => !intent.plans.some((other) => other.type !== plan.type && lists(other, file)));
  if (plan.type !== 'refactor')
    return (await Promise.all(own.map((file) => changesCode(change, file)))).every((changes) => !changes);

  // A refactoring extracts functions for the source's own use. One that only tests call is a new feature.
  const added = (await newSymbols(change, own)).filter(({ kind, exported }) => kind === 'function' && exported);
  const wordsOf = async (side: 'base' | 'head'): Promise<string[]> =>
    (await Promise.all(source.map((file) => change[side].read(side === 'base' ? file.oldPath : file.path)))).flatMap(
      (text) => text?.split(/[^\w$]+/) ?? [],
    );
  const [before, after] = await Promise.all([wordsOf('base'), wordsOf('head')]);
  return added.every(({ name }) => before.includes(name) || after.indexOf(name) !== after.lastIndexOf(name));
}

/** Comments, layout and dot files such as .gitignore are not behaviour. */
async function changesCode({ base, head }: Change, { path, oldPath }: ChangedFile): Promise<boolean> {
  if (/(^|\/)\.[^/]+$/.test(path)) return false;
  const [before = '', after = ''] = await Promise.all([base.read(oldPath), head.read(path)]);
  return (await differsIn(path, before, after)).source;
}
