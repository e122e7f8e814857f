import { count } from '@pan/page/words';
import type { TreeEdit } from '@pan/repo';
import { defineGate, type Gate, type GateContext } from '../gate.ts';
import { type Sides, sidesOf, testSideEdits } from '../lab/test-side.ts';
import { notApplicable, type Outcome, outcomeOf, type Reason } from '../report.ts';
import { testId } from '../test-id.ts';
import { type Loss, type Losses, replayedLosses } from './losses.ts';
import { movedTests } from './moved.ts';
import { quietLosses, readStandingTests } from './quiet.ts';
import { behaviourChanged, movedWarning, noLongerRun, notReplayed, settingsFile } from './reasons.ts';
import { findRenames, followRenames, renameWarnings } from './renames.ts';
import { reconfiguresTests, replayScope, type Scope } from './scope.ts';

type Found = Required<Omit<Outcome, 'fact'>>;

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

  // The old tests are parsed while the suite runs.
  const [{ results: head }, scope, standing] = await Promise.all([
    lab.head(),
    replayScope(change, sides, edits),
    readStandingTests(change, sides, isReconfigured),
  ]);
  if (!head.ranTests || head.runs.some(({ outcome }) => outcome === 'timed_out')) {
    return { fact: { status: 'not_checked', reason: "The change's own tests did not run." } };
  }

  const isReplayed = sides.source.length > 0 && scope.length > 0;
  const { lost, kept, doubt, warnings } = isReplayed
    ? await replayEdited(context, sides, edits, scope)
    : NOTHING_EDITED;
  const appendedTo = sides.tests
    .filter(({ status, path }) => status === 'modified' && scope !== 'all' && !scope.includes(path))
    .map(({ path }) => path);
  const lostIds = new Set(lost.map(({ test }) => testId(test)));
  const quiet = (await quietLosses(lab, standing, appendedTo)).filter(({ test }) => !lostIds.has(testId(test)));

  const found: Found = { reasons: [], accepted: [], warnings };
  const add = (reason: Reason, isAccepted: boolean): number => found[isAccepted ? 'accepted' : 'reasons'].push(reason);
  const isUndeclared = ({ test }: Loss): boolean => !permits.declares(test);
  for (const loss of (isReconfigured ? lost : [...lost, ...quiet]).filter(isUndeclared)) {
    add(await behaviourChanged(context, loss), permits.accepts(loss.test));
  }
  const settings = settingsFile(change);
  for (const { test } of isReconfigured ? quiet.filter(isUndeclared) : []) {
    add(
      await noLongerRun(change, test),
      permits.accepts(test) || (settings !== undefined && permits.accepts(settings)),
    );
  }
  if (doubt) {
    add(notReplayed(doubt), permits.accepts(doubt.file ?? '.'));
    return { fact: { status: 'not_checked', reason: doubt.message }, ...found };
  }

  const allowed = lost.length > 0 ? ` ${lost.length} changed as declared or accepted.` : '';
  const passed = isReplayed
    ? `${count(kept, 'test')} of the base passed on the new source.${allowed}`
    : "The base's tests ran unchanged with the suite.";
  return outcomeOf(
    { passed, failed: `The new source loses ${count(found.reasons.length, 'test')} of the base.` },
    found,
  );
}

type Replayed = Losses & { warnings: Reason[] };

const NOTHING_EDITED: Replayed = { lost: [], kept: 0, warnings: [] };

/** Replays the tests that the change edited, following what it renamed or moved. */
async function replayEdited(
  { change, lab }: GateContext,
  sides: Sides,
  edits: ReadonlyMap<string, TreeEdit>,
  scope: Scope,
): Promise<Replayed> {
  const renames = await findRenames(change, sides);
  const { lost, kept, doubt } = await replayedLosses(lab, await followRenames(change, edits, renames), scope);
  const moved = await movedTests(lab, sides, lost);
  return {
    lost: lost.filter((loss) => !moved.includes(loss)),
    kept: kept + moved.length,
    doubt,
    warnings: [...renameWarnings(renames), ...(moved.length > 0 ? [movedWarning(moved)] : [])],
  };
}
