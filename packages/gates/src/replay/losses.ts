import type { Tree, TreeEdit } from '@pan/repo';
import { roleOf, type TestRef } from '@pan/runners';
import { type Baseline, runBaseline } from '../lab/baseline.ts';
import type { Lab } from '../lab/lab.ts';
import { testId } from '../test-id.ts';
import { describeFailure } from '../tests/failures.ts';
import { type Replay, runReplay } from './run.ts';
import type { Scope } from './scope.ts';
import { unheardTests } from './unheard.ts';

/** A test that passed at the base and does not pass on the new source. */
export interface Loss {
  test: TestRef;
  how: 'fails' | 'does not load' | 'does not run';
  detail?: string;
}

/** Why an answer is incomplete. */
export interface Doubt {
  message: string;
  file?: string;
}

export interface Losses {
  lost: Loss[];
  /** How many of the base's tests passed on the new source. */
  kept: number;
  doubt?: Doubt;
}

/** Losses among tests that the change edited, removed or reconfigured. */
export async function replayedLosses(lab: Lab, edits: ReadonlyMap<string, TreeEdit>, scope: Scope): Promise<Losses> {
  const { base } = lab.change;
  const { results: head } = await lab.head();
  const replay = await runReplay(lab, edits, scope);
  const { results } = replay;
  const kept = results.with('passed').length;
  const [leak] = results.furnishing.leaks;
  if (leak) return { lost: [], kept, doubt: { message: leak } };

  // What fails in the change's own run is reported there.
  const isNews = (test: TestRef): boolean => head.find(test)?.status !== 'failed' && !head.loadFailureIn(test.file);
  const failing = results.with('failed').filter((test) => base.has(test.file) && isNews(test));
  const incomplete = await incompleteFiles(base, replay, scope);
  const suspects = new Set([...failing.map(({ file }) => file), ...incomplete]);
  if (suspects.size === 0) return { lost: [], kept };

  const baseline = await runBaseline(lab, suspects);
  const missed = [
    ...baseline.results
      .with('passed')
      .filter((test) => suspects.has(test.file) && isNews(test) && !results.passed(test)),
    ...failing.filter((test) => isUnaccountedFor(test, baseline)),
  ].map((test) => lossOf(test, replay));
  const lost = withoutEchoes(await withoutFlukes(lab, missed, replay, baseline));

  const unknown = [...suspects].find(
    (file) => baseline.results.in(file).length === 0 && results.in(file).length === 0 && head.in(file).length > 0,
  );
  const cause = baseline.doubt ?? baseline.results.broken[0]?.problem?.message;
  return { lost, kept, doubt: unknown && cause ? { message: cause, file: unknown } : undefined };
}

/** The base's files that did not load in the replay, or in which some test went unheard. */
async function incompleteFiles(base: Tree, { results, loadErrors }: Replay, scope: Scope): Promise<string[]> {
  const expected =
    scope === 'all' ? base.paths.filter((path) => roleOf(path) === 'test' || path.endsWith('.rs')) : scope;
  // In a whole run that went well, a silent file is one that the test command never picks up.
  const maySkipFiles = scope === 'all' && results.broken.length === 0 && results.ranTests;
  const isIncomplete = await Promise.all(
    expected.map(async (file) =>
      results.in(file).length === 0 ? !maySkipFiles : (await unheardTests(base, file, results)).length > 0,
    ),
  );
  return [...loadErrors.keys(), ...expected.filter((_, index) => isIncomplete[index])].filter((file) => base.has(file));
}

/** A failure is excused only by a sound run of the base in which the test does not pass either. */
function isUnaccountedFor(test: TestRef, { results, doubt }: Baseline): boolean {
  return !results.passed(test) && (doubt !== undefined || !results.find(test));
}

/** Drops the failures that do not recur, in a run as wide as the base's was. */
async function withoutFlukes(lab: Lab, losses: Loss[], { experiment }: Replay, baseline: Baseline): Promise<Loss[]> {
  if (losses.every(({ how }) => how !== 'fails')) return losses;
  const only = baseline.isWhole ? undefined : experiment.only;
  const again = await lab.run({ ...experiment, only, purpose: 'replay again, to tell flakes' });
  return losses.filter(({ test }) => !again.passed(test));
}

/** A test fails when its subtest does, and a subtest is gone when its test is. Each is one loss, to be accepted once. */
function withoutEchoes(losses: Loss[]): Loss[] {
  const byId = new Map(losses.map((loss) => [testId(loss.test), loss]));
  const echoes = new Set<Loss>();
  for (const loss of losses) {
    const parent = byId.get(testId({ ...loss.test, titles: loss.test.titles.slice(0, -1) }));
    if (parent?.how === loss.how && parent.detail === loss.detail) echoes.add(loss.how === 'fails' ? parent : loss);
  }
  return losses.filter((loss) => !echoes.has(loss));
}

function lossOf(test: TestRef, { results, loadErrors }: Replay): Loss {
  const result = results.find(test);
  if (result?.status === 'failed')
    return { test, how: 'fails', detail: result.failure && describeFailure(result.failure) };
  const loadError = result ? undefined : loadErrors.get(test.file);
  if (loadError) return { test, how: 'does not load', detail: loadError };
  return { test, how: 'does not run', detail: results.broken[0]?.problem?.message };
}
