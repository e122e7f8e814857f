// The entry for what needs only the planning files. It loads neither git nor the test runners.

export { type Brief, brief } from './briefs/brief.ts';
export { agentPrompt, commandPrompt } from './briefs/instructions.ts';
export { type Ceremony, type CeremonyFlags, ceremonyOf } from './ceremony.ts';
export { checkDocument } from './documents/check.ts';
export { type Form, formFor } from './documents/form.ts';
export { findingsOfPhase } from './findings/of-phase.ts';
export { ledgerKey, plansChangedSince } from './phase/marks.ts';
export { judgePlanSet, verifyPlanSet } from './phase/plan-set.ts';
export { type Action, nextStep, type PhaseStanding, type Standing, type Step, spellStep } from './router.ts';
export { readStanding } from './standing.ts';
export { readStatus, type Status } from './status.ts';
