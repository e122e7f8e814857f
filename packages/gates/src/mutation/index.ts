export { applyMutant, type Mutant, mutantsOf } from './mutants.ts';
