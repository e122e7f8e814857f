import type { TreeEdit } from '@pan/repo';
import type { LoadFailure } from '@pan/runners';
import type { Experiment, Lab } from '../lab/lab.ts';
import { testsIn } from '../lab/outlines.ts';
import type { Results } from '../lab/results.ts';
import { type Breakage, removeBroken } from '../syntax/index.ts';
import type { Scope } from './scope.ts';

// Compilers and linkers report errors in batches, and some only one at a time.
const MAX_ROUNDS = 6;

export interface Replay {
  experiment: Experiment;
  results: Results;
  /** The first error of each file that did not load, whether or not taking tests out of it helped. */
  loadErrors: Map<string, string>;
}

/** Runs the base's tests on the new source. A test that no longer loads is taken out, so that its neighbours run. */
export async function runReplay(lab: Lab, restored: ReadonlyMap<string, TreeEdit>, scope: Scope): Promise<Replay> {
  const edits = new Map(restored);
  const loadErrors = new Map<string, string>();
  const only = scope === 'all' ? undefined : scope.map((file) => ({ file }));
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

const MISSING_IMPORT = /(?<=(?:export named|cannot import name|Named export) ')[\w$]+|(?<= no `)\w+(?=` in )/g;

/** An import line names many things, so a missing name is more exact than the line that it stands on. */
function culprits({ file, kind, message, at }: LoadFailure): Breakage {
  const lines = at.filter((place) => place.file === file).map(({ line }) => line);
  // A compiler's message covers the files that are compiled together, and not all of them import the name.
  const names = kind === 'compile' && lines.length === 0 ? [] : (message.match(MISSING_IMPORT) ?? []);
  return names.length > 0 ? { names } : { lines };
}
