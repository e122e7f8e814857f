// The entry for what needs only the planning files. It loads neither git nor the test runners.

export { type Ceremony, type CeremonyFlags, ceremonyOf } from './ceremony.ts';
export { type FindingsByPhase, findingsByPhase, findingsOfPhase } from './findings/of-phase.ts';
export { livePlansOf } from './live-plans.ts';
export { ledgerKey, plansChangedSince } from './phase/marks.ts';
export { judgePlanSet, verifyPlanSet } from './phase/plan-set.ts';
export { type Action, nextStep, type PhaseStanding, type Standing, type Step, spellStep } from './router.ts';
export { readStanding } from './standing.ts';
export { standingNow } from './standing-now.ts';
export { readStatus, type Status } from './status.ts';
