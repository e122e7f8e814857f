export { checkPlanSet, type PlanSet } from './checks/plan-set.ts';
export type { Problem } from './checks/problem.ts';
export { type Config, defaultConfig, parseConfig } from './config/config.ts';
export { configSchema } from './config/schema.ts';
export type { Decision, Write } from './edits/change.ts';
export {
  type CompleteOptions,
  type Completion,
  completePhase,
  decideCompletion,
  requirementsFinishedBy,
  requirementsOfPhase,
} from './edits/complete-phase.ts';
export { LIMITS } from './limits.ts';
export { type CoreFile, coreFileKind, type PhaseFileName, phaseFileKind, phaseOfDirectory, slugify } from './names.ts';
export { comparePhaseIds, normalisePhaseId, padPhaseId } from './phase-id.ts';
export { type Artifact, type KeyLink, type Plan, parsePlan, type Truth } from './plan/plan.ts';
export { parseSummary, type Summary } from './plan/summary.ts';
export type { Task } from './plan/tasks.ts';
export { parseVerification, type Verification } from './plan/verification.ts';
export { attempt, need, type Read } from './read.ts';
export { parseRequirements, type Requirement, type Requirements } from './requirements/requirements.ts';
export { parseRoadmap } from './roadmap/roadmap.ts';
export type { Milestone, Roadmap, RoadmapPhase } from './roadmap/types.ts';
export { parseState, type State } from './state/state.ts';
export type { DiskStatus, PhaseListing } from './tree/listing.ts';
export { planSetOf } from './tree/plan-set.ts';
export { type FindOptions, type Phase, Planning } from './tree/planning.ts';
export { measureProgress, type Progress } from './tree/progress.ts';
