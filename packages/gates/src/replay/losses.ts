import type { TreeEdit } from '@pan/repo';
import { roleOf, type TestRef } from '@pan/runners';
import { runBaseline } from '../lab/baseline.ts';
import type { Lab } from '../lab/lab.ts';
import type { Results } from '../lab/results.ts';
import { describeFailure } from '../tests/failures.ts';
import { runReplay } from './run.ts';
import { unheardTests } from './unheard.ts';

/** A test that passed at the base and does not pass on the new source. */
export interface Loss {
  test: TestRef;
  how: 'fails' | 'does not load' | 'does not run';
  detail?: string;
}

export interface Losses {
  lost: Loss[];
  /** How many of the base's tests passed on the new source. */
  kept: number;
  /** Why the answer is incomplete. */
  doubt?: { message: string; file?: string };
}

/** Losses among tests that the change edited, removed or reconfigured. */
export async function replayedLosses(
  lab: Lab,
  edits: ReadonlyMap<string, TreeEdit>,
  scope: string[] | 'all',
): Promise<Losses> {
  const { base } = lab.change;
  const { results: head } = await lab.head();
  const only = scope === 'all' ? undefined : scope.map((file) => ({ file }));
  const { experiment, results, loadErrors } = await runReplay(lab, edits, only);
  const kept = results.with('passed').length;
  const [leak] = results.furnishing.leaks;
  if (leak) return { lost: [], kept, doubt: { message: leak } };

  const expected = scope === 'all' ? base.paths.filter((path) => roleOf(path) === 'test') : scope;
  // In a whole run that went well, a silent file is one that the test command never picks up.
  const isWhole = scope === 'all' && results.broken.length === 0 && results.ranTests;
  const unheard = await Promise.all(
    expected.map(async (file) =>
      (results.in(file).length > 0 ? (await unheardTests(base, file, results)).length > 0 : !isWhole) ? [file] : [],
    ),
  );
  // What fails in the change's own run is reported there.
  const isNews = (test: TestRef): boolean =>
    base.has(test.file) && head.find(test)?.status !== 'failed' && !head.loadFailureIn(test.file);
  const failing = results.with('failed').filter(isNews);
  const suspects = new Set(
    [...failing.map(({ file }) => file), ...loadErrors.keys(), ...unheard.flat()].filter((file) => base.has(file)),
  );
  if (suspects.size === 0) return { lost: [], kept };

  const retry =
    failing.length > 0 ? await lab.run({ ...experiment, purpose: 'replay again, to tell flakes' }) : results;
  const passes = (test: TestRef): boolean => [results, retry].some((run) => run.find(test)?.status === 'passed');
  const { results: before, doubt } = await runBaseline(
    lab,
    [...suspects].map((file) => ({ file })),
  );
  const passedBefore = before.with('passed').filter((test) => suspects.has(test.file) && isNews(test));
  // A failure needs a sound base run to excuse it.
  const unexcused = failing.filter((test) => (doubt || !before.find(test)) && before.find(test)?.status !== 'passed');
  const lost = [...passedBefore, ...unexcused]
    .filter((test) => !passes(test))
    .map((test) => lossOf(test, results, loadErrors));

  const unknown = [...suspects].find(
    (file) => before.in(file).length === 0 && results.in(file).length === 0 && head.in(file).length > 0,
  );
  const cause = doubt ?? before.broken[0]?.problem?.message;
  return { lost, kept, doubt: unknown && cause ? { message: cause, file: unknown } : undefined };
}

/** Losses among tests that the change did not touch, which have gone quiet in its own run. */
export async function quietLosses(lab: Lab, quiet: readonly (TestRef | { file: string })[]): Promise<Loss[]> {
  if (quiet.length === 0) return [];
  const { results: head } = await lab.head();
  const files = new Set(quiet.map(({ file }) => file));
  const { results: before } = await runBaseline(lab, quiet);
  return before
    .with('passed')
    .filter((test) => files.has(test.file) && !['passed', 'failed'].includes(head.find(test)?.status ?? ''))
    .map((test) => ({ test, how: 'does not run' }));
}

function lossOf(test: TestRef, results: Results, loadErrors: ReadonlyMap<string, string>): Loss {
  const failure = results.find(test)?.failure;
  if (failure) return { test, how: 'fails', detail: describeFailure(failure) };
  const detail = results.find(test) ? undefined : loadErrors.get(test.file);
  return detail
    ? { test, how: 'does not load', detail }
    : { test, how: 'does not run', detail: results.broken[0]?.problem?.message };
}
