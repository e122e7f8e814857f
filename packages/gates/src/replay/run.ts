import type { TreeEdit } from '@pan/repo';
import type { LoadFailure, RunOptions } from '@pan/runners';
import type { Experiment, Lab } from '../lab/lab.ts';
import { testsIn } from '../lab/outlines.ts';
import type { Results } from '../lab/results.ts';
import { removeBroken } from '../syntax/index.ts';

// Compilers and linkers report errors in batches, and some only one at a time.
const MAX_ROUNDS = 6;

export interface Replay {
  experiment: Experiment;
  results: Results;
  /** The first error of each file that did not load, whether or not taking tests out of it helped. */
  loadErrors: Map<string, string>;
}

/** Runs the base's tests on the new source. A test that no longer loads is taken out, so that its neighbours run. */
export async function runReplay(
  lab: Lab,
  restored: ReadonlyMap<string, TreeEdit>,
  only: RunOptions['only'],
): Promise<Replay> {
  const edits = new Map(restored);
  const loadErrors = new Map<string, string>();
  const suites = await lab.suites('base');
  for (let round = 1; ; round++) {
    const tree = await lab.mix('head', edits);
    const experiment = { purpose: "replay: the base's tests on the new source", tree, suites, only };
    const results = await lab.run(experiment);
    let isPruned = false;
    for (const failure of results.loadFailures) {
      if (!loadErrors.has(failure.file)) loadErrors.set(failure.file, failure.message);
      const text = await tree.read(failure.file);
      if (text === undefined || round === MAX_ROUNDS) continue;
      const pruned = await removeBroken(failure.file, text, culprits(failure));
      if (
        pruned.text === text ||
        (pruned.removed.length === (await testsIn(tree, failure.file)).length && failure.kind === 'import')
      )
        continue;
      edits.set(failure.file, pruned.text);
      isPruned = true;
    }
    if (!isPruned) return { experiment, results, loadErrors };
  }
}

const MISSING_IMPORT = /(?:export named|cannot import name|Named export) '([\w$]+)'/g;

/** An import line names many things, so a missing name is more exact than the line that it stands on. */
function culprits({ file, message, at }: LoadFailure): { lines: number[]; names: string[] } {
  const names = [...message.matchAll(MISSING_IMPORT)].flatMap(([, name]) => name ?? []);
  return { names, lines: names.length > 0 ? [] : at.filter((place) => place.file === file).map(({ line }) => line) };
}
