export { asPanError } from './as-pan-error.ts';
export { PanError, type PanErrorDetails } from './error.ts';
export { readText, type StagedWrite, stagedFor, stageWrite, writeAtomic } from './files.ts';
export { ioFailure } from './io-failure.ts';
export { fieldsIn } from './json.ts';
export { appendJsonl, type Jsonl, parseJsonl } from './jsonl.ts';
export { withLock } from './lock.ts';
export { isInside, isRepositoryRoot, pathWithin, realPathOf } from './places.ts';
export { wholeNumber } from './whole-number.ts';
