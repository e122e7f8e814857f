import type { Verb } from '../verb.ts';
import { autodevRun } from './autodev.ts';
import { demo } from './demo.ts';
import { check } from './gates/check.ts';
import { phaseApprove, phaseComplete, phaseGate, phaseStart } from './gates/phase.ts';
import { singleFacts, verifyPlanSet } from './gates/verify.ts';
import { planningVerbs } from './planning/index.ts';
import { brief, findingsRecord, next } from './steps.ts';

/** Every verb, in the order that help lists them. Parsing, help and the reference all derive from this table. */
export const verbs: readonly Verb[] = [
  demo,
  check,
  next,
  autodevRun,
  phaseStart,
  phaseGate,
  phaseComplete,
  phaseApprove,
  verifyPlanSet,
  ...singleFacts,
  brief,
  findingsRecord,
  ...planningVerbs,
];
