export { applyMutant, type Mutant, mutantsOf } from './mutants.ts';
export { mutate } from './mutate.ts';
export * from './run.ts';
