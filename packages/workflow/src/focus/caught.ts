import type { GateContext, Results } from '@pan/gates';
import type { Tree } from '@pan/repo';

/** Whether a test that passes on the change fails on `faulty`. */
export async function isCaught(context: GateContext, faulty: Tree): Promise<boolean> {
  if (await isCaughtAtOnce(context, faulty)) return true;
  const { lab } = context;
  const [{ results: sound }, suites] = await Promise.all([lab.head(), lab.suites('head')]);
  return losesATest(sound, await lab.run({ purpose: 'the tests with the fault put in', tree: faulty, suites }));
}

/** Most often a changed test catches it in the source, which takes neither a new build nor the whole suite. */
async function isCaughtAtOnce({ change, lab }: GateContext, faulty: Tree): Promise<boolean> {
  const tests = change.files.filter(({ role, status }) => role === 'test' && status !== 'deleted');
  if (tests.length === 0) return false;
  const changed = { suites: await lab.suites('head'), only: tests.map(({ path }) => ({ file: path })) };
  // A test may fail for being run apart from the rest.
  const sound = await lab.run({ ...changed, purpose: 'the changed tests', tree: change.head });
  const purpose = 'the changed tests with the fault put in';
  return losesATest(sound, await lab.run({ ...changed, purpose, tree: faulty, keepsBuild: true }));
}

function losesATest(before: Results, after: Results): boolean {
  return before.with('passed').some((test) => !after.passed(test));
}
