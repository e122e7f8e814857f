export { checkDecisions, type Source } from './checks/decisions.ts';
export { checkPlanSet, type PlanSet } from './checks/plan-set.ts';
export { checkPlanSize } from './checks/plan-size.ts';
export { checkPlanStructure } from './checks/plan-structure.ts';
export { type Problem, unreadable } from './checks/problem.ts';
export { lintRequirements } from './checks/requirements.ts';
export { checkReviewFocus, reviewFocusOf } from './checks/review-focus.ts';
export { checkRoadmap, sizeAt } from './checks/roadmap.ts';
export { checkSections } from './checks/sections.ts';
export { planWaves } from './checks/waves.ts';
export { answerQuestion, askQuestion, scoreTopics } from './clarify/edits.ts';
export { type Clarifications, readClarifications } from './clarify/log.ts';
export { TOPICS } from './clarify/topics.ts';
export { type Config, defaultConfig, parseConfig } from './config/config.ts';
export { configSchema } from './config/schema.ts';
export { configValue, setConfig } from './config/set.ts';
export { checkDebugSession } from './debug/check.ts';
export { archiveDebugSession, type Bug, openDebugSession } from './debug/edits.ts';
export { type DebugSession, debugSession, listDebugSessions } from './debug/session.ts';
export { failureOf, type SimilarFix, similarFixes } from './debug/similar.ts';
export { type AddedPhase, addPhase, decimalsUnder, insertPhase, nextPhaseId } from './edits/add-phase.ts';
export {
  type ArchivedMilestone,
  type ArchiveOptions,
  archiveMilestone,
  isHalfArchived,
  milestonePhases,
  normaliseVersion,
} from './edits/archive-milestone.ts';
export { type Decision, type Edited, today } from './edits/change.ts';
export {
  type CompleteOptions,
  type Completion,
  completePhase,
} from './edits/complete-phase.ts';
export { type RemovedPhase, removePhase } from './edits/remove-phase.ts';
export {
  addBlocker,
  addDecision,
  type Metric,
  recordMetric,
  recordSession,
  resolveBlocker,
  updateState,
} from './edits/state.ts';
export { isScratchFile, type Step } from './edits/steps.ts';
export { decideStateSync, type StateProgress, syncState, updatePlanProgress } from './edits/sync.ts';
export { type TrimmedState, trimState } from './edits/trim-state.ts';
export { diagnose } from './health/diagnose.ts';
export { isRepairable, REPAIRABLE, type Repairable, repair } from './health/repair.ts';
export { phaseFacts } from './init/phase.ts';
export { codebaseFacts, type Facts, progressFacts, projectFacts, quickFacts } from './init/project.ts';
export { LIMITS } from './limits.ts';
export {
  type CoreFile,
  coreFileKind,
  type NoteKind,
  type PhaseFileName,
  phaseFileKind,
  phaseOfDirectory,
  slugify,
} from './names.ts';
export { comparePhaseIds, normalisePhaseId, padPhaseId } from './phase-id.ts';
export { type Artifact, type KeyLink, type Plan, parsePlan, type Truth } from './plan/plan.ts';
export { type Concern, parseSummary, type Summary } from './plan/summary.ts';
export type { Task } from './plan/tasks.ts';
export { parseVerification, type Verification } from './plan/verification.ts';
export { addQuickTask, openQuickTask, type QuickTask, quickTask, quickTasks, recordQuickTask } from './quick.ts';
export { attempt, need, type Read } from './read.ts';
export { sameId } from './requirements/ids.ts';
export { requirementsFinishedBy, requirementsOfPhase } from './requirements/of-phase.ts';
export { checkProperties, propertyLibrary, quantifiedCriteria } from './requirements/properties.ts';
export { parseRequirements, type Requirement, type Requirements } from './requirements/requirements.ts';
export {
  type TracedRequirement,
  type TracedTruth,
  type TraceInput,
  type TraceResult,
  traceRequirements,
} from './requirements/trace.ts';
export { checkQuestions, checkResearch } from './research/answers.ts';
export { lintResearch } from './research/claims.ts';
export { analyzeRoadmap, type RoadmapAnalysis } from './roadmap/analysis.ts';
export { parseRoadmap } from './roadmap/roadmap.ts';
export type { Milestone, Roadmap, RoadmapPhase } from './roadmap/types.ts';
export { listStandards, type Standards, selectStandards } from './standards/chosen.ts';
export { stateSnapshot } from './state/snapshot.ts';
export { labelFor, parseState, type State } from './state/state.ts';
export { refuseConflict } from './text/conflict.ts';
export { entryText } from './text/entry.ts';
export { parseDocument } from './text/frontmatter.ts';
export { linesUnder, outline } from './text/outline.ts';
export { itemsIn } from './text/syntax.ts';
export { addTodo, completeTodo, listTodos, type Todo } from './todos.ts';
export { documentIn, newPhaseFile, nextPlanId, noteFile, phaseDirectory } from './tree/file-names.ts';
export { type InventoryOptions, inventory } from './tree/inventory.ts';
export type { DiskStatus, PhaseListing } from './tree/listing.ts';
export { indexPlans, type PlanIndex } from './tree/plan-index.ts';
export { planSetOf } from './tree/plan-set.ts';
export { type FindOptions, type Phase, Planning } from './tree/planning.ts';
export { measureProgress, type Progress } from './tree/progress.ts';
export { roadmapSlice } from './tree/slice.ts';
export { diagnoseGaps } from './uat/diagnose.ts';
export { GAP_STAGES, type UatGap, uatGaps } from './uat/gaps.ts';
export { parseUat } from './uat/uat.ts';
export { readWalkthrough, recordVerdict, startWalkthrough, type Walkthrough } from './uat/walkthrough.ts';
export { writeValidation } from './validation.ts';
export { type Health, healthAfter } from './views/health.ts';
export {
  type Completeness,
  completenessOf,
  decisionProblems,
  type PlanStructure,
  planSources,
  reviewFocusProblems,
  structureOf,
} from './views/plans.ts';
export { researchSource } from './views/research.ts';
