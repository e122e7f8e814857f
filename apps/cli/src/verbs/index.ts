import type { Verb } from '../verb.ts';
import { armyVerbs } from './army.ts';
import { aroundVerbs } from './around/index.ts';
import { autodevReplay, autodevRun } from './autodev.ts';
import { costVerbs } from './cost/index.ts';
import { demo } from './demo.ts';
import { doctor } from './doctor.ts';
import { autodevReport } from './dossier.ts';
import { focusVerbs } from './focus.ts';
import { check } from './gates/check.ts';
import { milestoneComplete } from './gates/milestone.ts';
import { verifyMutate, verifyMutateMerge } from './gates/mutate.ts';
import { phaseApprove, phaseComplete, phaseGate, phaseStart } from './gates/phase.ts';
import { requirementsTrace, testRun } from './gates/test-run.ts';
import { singleFacts, verifyPlanSet, verifySummary } from './gates/verify.ts';
import { harnessVerbs } from './harness/index.ts';
import { learningVerbs } from './learning/index.ts';
import { mcp } from './mcp.ts';
import { resolveModel } from './models.ts';
import { patches } from './patches.ts';
import { planningVerbs } from './planning/index.ts';
import { releaseVerbs } from './release.ts';
import { reviewVerbs } from './review/index.ts';
import { stepVerbs } from './steps/index.ts';
import { brief, next, progress, prompt, status } from './steps.ts';
import { worktreeCleanup, worktreeCreate, worktreeList, worktreeRemove } from './worktree.ts';

/** Every verb, in the order that help lists them. Parsing, help and the reference all derive from this table. */
export const verbs: readonly Verb[] = [
  demo,
  check,
  status,
  progress,
  next,
  autodevRun,
  autodevReport,
  autodevReplay,
  worktreeCreate,
  worktreeList,
  worktreeRemove,
  worktreeCleanup,
  phaseStart,
  phaseGate,
  phaseComplete,
  phaseApprove,
  milestoneComplete,
  ...releaseVerbs,
  testRun,
  requirementsTrace,
  verifyPlanSet,
  ...singleFacts,
  verifyMutate,
  verifyMutateMerge,
  verifySummary,
  brief,
  ...reviewVerbs,
  prompt,
  ...stepVerbs,
  resolveModel,
  ...costVerbs,
  mcp(() => verbs),
  ...harnessVerbs,
  doctor,
  patches,
  ...focusVerbs,
  ...armyVerbs,
  ...learningVerbs,
  ...aroundVerbs,
  ...planningVerbs,
];
