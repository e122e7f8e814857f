export { findBase } from './base.ts';
export type { Change, ChangedFile } from './change.ts';
export {
  type Base,
  check,
  defaultGates,
  judge,
  openBase,
  withLab,
} from './check.ts';
export type { CheckEvent } from './events.ts';
export { defineGate, type Gate, type GateContext } from './gate.ts';
export * from './integrity/index.ts';
export type { Artifact, Claims, Intent, KeyLink, PlanIntent, Truth } from './intent.ts';
export type { Experiment, Lab } from './lab/lab.ts';
export type { Results } from './lab/results.ts';
export { testSideEdits } from './lab/test-side.ts';
export type { CheckOptions, JudgeOptions } from './options.ts';
export { reconcile } from './plan/reconcile.ts';
export { requirements } from './plan/requirements.ts';
export { scope } from './plan/scope.ts';
export type { Policy } from './policy.ts';
export { red } from './red/gate.ts';
export { replay } from './replay/gate.ts';
export * from './reporting.ts';
export { coversPath, fileOf, selects, testId } from './test-id.ts';
export { tests } from './tests/gate.ts';
