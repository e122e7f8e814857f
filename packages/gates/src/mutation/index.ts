// Mutation testing. It has an entry of its own, so that a check without it loads none of this.
export { fromSchemaReport, toSchemaReport } from './exchange.ts';
export { judgeRun, type MutationGateOptions, mutation } from './gate.ts';
export { applyMutant, type Mutant, mutantsOf } from './mutants.ts';
export { mutate } from './mutate.ts';
export { describeMutant } from './outcome.ts';
export { isDetected, type JudgedMutant, type MutationOptions, type MutationRun, type Status, tally } from './run.ts';
export { mergeShards, parseShard } from './shards.ts';
