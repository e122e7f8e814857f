export { openProject } from '../open.ts';
export { type CleanedUp, cleanUpTrial } from '../what-if/cleanup.ts';
export { type Comparison, compareTrial } from '../what-if/compare.ts';
export { type Prepared, prepareTrial } from '../what-if/prepare.ts';
export { openTrial, type Trial } from '../what-if/trial.ts';
export { type Estimate, type Eta, estimateMilestone } from './eta.ts';
export { type PhaseGraph, phaseGraph } from './phase-graph.ts';
export { type PhasePreview, previewPhase } from './preview.ts';
