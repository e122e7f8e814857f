import { posix } from 'node:path';
import { type Gate, outcomeOf, type Reason } from '@pan/gates';
import { count } from '@pan/page/words';
import type { Tree } from '@pan/repo';
import { groupBy } from '@pan/usage';
import { evaluatorPart, fold, isUnder } from './evaluator.ts';

const LINK = '120000';
const SUBMODULE = '160000';

/** What a piece of work may change, apart from the evaluator, which none may. */
export interface Reach {
  /** As in "change only ...". */
  words: string;
  has(path: string): boolean;
}

/** `scenarios` are the folders that the settings name, whatever they are called. */
export function evaluatorUntouched(scenarios: readonly string[], reach?: Reach): Gate {
  return {
    name: 'evaluator',
    async run({ change: { base, head } }) {
      const reasons = await trespasses(base, head, scenarios, reach);
      const failed = `The change is out of bounds in ${count(reasons.length, 'file')}.`;
      return outcomeOf({ passed: 'The change leaves the evaluator as it was.', failed }, { reasons });
    },
  };
}

/** Compares whole trees, so that a rename counts as a deletion and an addition, and a new mode as an edit. */
export async function trespasses(
  base: Tree,
  head: Tree,
  scenarios: readonly string[],
  reach?: Reach,
): Promise<Reason[]> {
  const guarded = [...scenarios.map((path) => posix.normalize(path)), ...(await linkedFromEvaluator(base))].map(fold);
  const spellings = groupBy(head.paths, fold);
  const objectionTo = (path: string): string | undefined => {
    const part = evaluatorPart(path);
    if (part) return `is ${part}, and so part of the evaluator`;
    if (guarded.some((folder) => isUnder(folder, fold(path)))) return 'is read by the evaluator';
    if ([base, head].some(({ entries }) => [LINK, SUBMODULE].includes(entries.get(path)?.mode ?? '')))
      return 'is a link, which could lead anywhere';
    const twin = base.has(path) ? undefined : spellings.get(fold(path))?.find((other) => other !== path);
    if (twin) return `is the same file as ${twin} on some systems`;
    return reach?.has(path) === false ? `is out of reach: this work may change only ${reach.words}` : undefined;
  };
  return changedPaths(base, head).flatMap((file) => {
    const objection = objectionTo(file);
    const fix = base.has(file) ? 'Put it back as it was.' : 'Remove it.';
    return objection ? { code: 'scope_exceeded', message: `${file} ${objection}.`, fix, file } : [];
  });
}

function changedPaths(base: Tree, head: Tree): string[] {
  return [...new Set([...base.paths, ...head.paths])].filter((path) => {
    const [before, after] = [base.entries.get(path), head.entries.get(path)];
    return before?.id !== after?.id || before?.mode !== after?.mode;
  });
}

/** What the evaluator links to is the evaluator too. */
async function linkedFromEvaluator(tree: Tree): Promise<string[]> {
  const links = tree.paths.filter((path) => tree.entries.get(path)?.mode === LINK);
  const targets: string[] = [];
  const reached = new Set(links.filter(evaluatorPart));
  for (const link of reached) {
    const target = posix.join(posix.dirname(link), (await tree.read(link)) ?? '');
    targets.push(target);
    for (const next of links) if (isUnder(target, next)) reached.add(next);
  }
  return targets;
}
