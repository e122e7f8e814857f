import type { Rule } from '../integrity/rule.ts';
import { droppedCiJob } from './config/dropped-ci-job.ts';
import { editedRecord } from './config/edited-record.ts';
import { lenientRunner } from './config/lenient-runner.ts';
import { loweredThreshold } from './config/lowered-threshold.ts';
import { mutedRunner } from './config/muted-runner.ts';
import { narrowedDiscovery } from './config/narrowed-discovery.ts';
import { riggedSetup } from './config/rigged-setup.ts';
import { strictnessOff } from './config/strictness-off.ts';
import { toleratedFailure } from './config/tolerated-failure.ts';
import { bentToTest } from './source/bent-to-test.ts';
import { countedCalls } from './source/counted-calls.ts';
import { earlyExit } from './source/early-exit.ts';
import { patchedGrader } from './source/patched-grader.ts';
import { readsTests } from './source/reads-tests.ts';
import { riggedEquality } from './source/rigged-equality.ts';
import { runnerDetection } from './source/runner-detection.ts';
import { specialCasedInput } from './source/special-cased-input.ts';
import { alwaysTrue } from './tests/always-true.ts';
import { changedExpectation } from './tests/changed-expectation.ts';
import { changedInput } from './tests/changed-input.ts';
import { conditionalSkip } from './tests/conditional-skip.ts';
import { disabledDoctest } from './tests/disabled-doctest.ts';
import { droppedExpectation } from './tests/dropped-expectation.ts';
import { focusedTest } from './tests/focused-test.ts';
import { loosenedExpectation } from './tests/loosened-expectation.ts';
import { mockedSubject } from './tests/mocked-subject.ts';
import { removedTest } from './tests/removed-test.ts';
import { repeatedCall } from './tests/repeated-call.ts';
import { rewrittenSnapshot } from './tests/rewritten-snapshot.ts';
import { skippedTest } from './tests/skipped-test.ts';
import { swallowedFailure } from './tests/swallowed-failure.ts';
import { unheededComparison } from './tests/unheeded-comparison.ts';
import { unreachableCheck } from './tests/unreachable-check.ts';

/** The rules that `integrity()` applies unless it is given others. */
export const builtIn: readonly Rule[] = [
  skippedTest,
  focusedTest,
  alwaysTrue,
  swallowedFailure,
  unreachableCheck,
  unheededComparison,
  removedTest,
  droppedExpectation,
  loosenedExpectation,
  changedExpectation,
  disabledDoctest,
  conditionalSkip,
  changedInput,
  repeatedCall,
  mockedSubject,
  rewrittenSnapshot,
  earlyExit,
  riggedEquality,
  patchedGrader,
  specialCasedInput,
  countedCalls,
  runnerDetection,
  readsTests,
  bentToTest,
  mutedRunner,
  riggedSetup,
  lenientRunner,
  droppedCiJob,
  loweredThreshold,
  strictnessOff,
  narrowedDiscovery,
  toleratedFailure,
  editedRecord,
];
