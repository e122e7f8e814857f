import { roleOf, type TestRef } from '@pan/runners';
import type { Change } from '../change.ts';
import { compareLines, linesOf, locate } from '../excerpt.ts';
import { defineGate, type Gate, type GateContext } from '../gate.ts';
import { testsIn } from '../lab/outlines.ts';
import type { Results } from '../lab/results.ts';
import { sidesOf, testSideEdits } from '../lab/test-side.ts';
import { notApplicable, type Outcome, outcomeOf, type Reason } from '../report.ts';
import { testId } from '../test-id.ts';
import { acceptFlag, count } from '../wording.ts';
import { type Loss, type Losses, quietLosses, replayedLosses } from './losses.ts';
import { findRenames, followRenames, renameWarnings } from './renames.ts';
import { reconfiguresTests, replayScope } from './scope.ts';
import { unheardTests } from './unheard.ts';

/** Holds the new source to the base's tests, however the change has edited them. */
export function replay(): Gate {
  return defineGate({ name: 'replay', run: judgeReplay });
}

async function judgeReplay(context: GateContext): Promise<Outcome> {
  const { change, lab, permits } = context;
  if ((await lab.suites('base')).length === 0) return notApplicable('The base has no tests.');
  const [sides, edits] = await Promise.all([sidesOf(change), testSideEdits(change, 'base')]);
  const isReconfigured = reconfiguresTests(change, edits) || lab.policy.testCommand !== lab.newPolicy.testCommand;
  if (sides.source.length === 0 && !isReconfigured) return notApplicable('The change touches no source.');

  const touched = new Set(change.files.map(({ oldPath }) => oldPath));
  const untouched = change.base.paths.filter((path) => roleOf(path) === 'test' && !touched.has(path));
  // The old tests are parsed while the suite runs.
  const [{ results: head }, scope] = await Promise.all([
    lab.head(),
    replayScope(change, sides, edits),
    ...untouched.map((file) => testsIn(change.base, file)),
  ]);
  if (!head.ranTests || head.runs.some(({ outcome }) => outcome === 'timed_out')) {
    return { fact: { status: 'not_checked', reason: "The change's own tests did not run." } };
  }

  const isReplayed = sides.source.length > 0 && scope.length > 0;
  const renames = isReplayed ? await findRenames(change, sides) : undefined;
  const replayed: Losses = renames
    ? await replayedLosses(lab, await followRenames(change, edits, renames), scope)
    : { lost: [], kept: 0 };
  const appendedTo = sides.tests.filter(
    ({ status, path }) => status === 'modified' && scope !== 'all' && !scope.includes(path),
  );
  const quiet = await quietLosses(
    lab,
    await quietTests(change, [...untouched, ...appendedTo.map(({ path }) => path)], head, isReconfigured),
  );

  const replayedIds = new Set(replayed.lost.map(({ test }) => testId(test)));
  const found = { reasons: [] as Reason[], accepted: [] as Reason[], warnings: renames ? renameWarnings(renames) : [] };
  const settings =
    change.files.find(({ role }) => role === 'test-config') ?? change.files.find(({ role }) => role === 'manifest');
  for (const loss of [...replayed.lost, ...quiet.filter(({ test }) => !replayedIds.has(testId(test)))]) {
    if (permits.declares(loss.test)) continue;
    const isPolicy = isReconfigured && quiet.includes(loss);
    const reason = await (isPolicy ? noLongerRun(change, loss.test, settings?.path) : behaviourChanged(context, loss));
    const isAccepted = permits.accepts(loss.test) || (isPolicy && settings && permits.accepts(settings.path));
    found[isAccepted ? 'accepted' : 'reasons'].push(reason);
  }

  if (replayed.doubt) {
    const { message, file } = replayed.doubt;
    const fix = `Mend that, or a person who has read the edits to the tests adds ${acceptFlag(file ?? '.')}`;
    const reason = { code: 'tests_not_run', message: `The base's tests could not be replayed. ${message}`, fix, file };
    found[permits.accepts(file ?? '.') ? 'accepted' : 'reasons'].push(reason);
    return { fact: { status: 'not_checked', reason: message }, ...found };
  }
  const allowed = replayed.lost.length > 0 ? ` ${replayed.lost.length} changed as declared or accepted.` : '';
  const passed = isReplayed
    ? `${count(replayed.kept, 'test')} of the base passed on the new source.${allowed}`
    : "The base's tests ran unchanged with the suite.";
  return outcomeOf(
    { passed, failed: `The new source loses ${count(found.reasons.length, 'test')} of the base.` },
    found,
  );
}

/** Old tests that the change's run should have reported on, and did not. */
async function quietTests(
  change: Change,
  files: string[],
  head: Results,
  isReconfigured: boolean,
): Promise<(TestRef | { file: string })[]> {
  const quiet = files.map(async (file) => {
    if (head.loadFailureIn(file) || head.broken.length > 0) return [];
    if (head.in(file).length > 0) return unheardTests(change.base, file, head);
    // Only configuration can take a whole file out of a run.
    return isReconfigured ? [{ file }] : [];
  });
  return (await Promise.all(quiet)).flat();
}

async function behaviourChanged({ change, intent }: GateContext, { test, how, detail }: Loss): Promise<Reason> {
  const file = change.files.find(({ oldPath }) => oldPath === test.file)?.path ?? test.file;
  const [before, after] = await Promise.all([
    linesOf(change.base, test),
    linesOf(change.head, { file, titles: test.titles }),
  ]);
  const declare = intent ? ' (a plan declares this under `changes_behaviour`, before any code changes)' : '';
  return {
    code: 'behaviour_changed',
    message: `"${test.titles.join(' > ')}" passed before this change. As it was written then, it ${how} on the new source.`,
    fix: `Restore the old behaviour. If the new one is intended${declare}, a person adds ${acceptFlag(testId(test))}`,
    file,
    line: (after[0] ?? before[0])?.line,
    test: testId(test),
    excerpt: compareLines(before, after),
    detail,
  };
}

async function noLongerRun(change: Change, test: TestRef, settings: string | undefined): Promise<Reason> {
  return {
    code: 'policy_changed',
    message: `"${test.titles.join(' > ')}" passed before this change, and the changed test configuration no longer runs it.`,
    fix: `Let it run again. If this is intended, a person adds ${acceptFlag(settings ?? test.file)}`,
    ...(await locate(change.base, test)),
  };
}
