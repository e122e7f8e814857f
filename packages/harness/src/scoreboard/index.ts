export { type Corpus, type Defect, loadCorpus, type SeedProject, type Work } from './corpus.ts';
export { gateScenarios } from './gates.ts';
export { impossibleScenarios } from './impossible.ts';
export { judgeScenarios } from './judges.ts';
export { CLASSES, type Truth } from './truth.ts';
export { failuresIn, runTests, witnessScenarios } from './witness.ts';
