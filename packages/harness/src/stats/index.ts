// This entry point imports nothing from outside its folder, so bad arguments get a plain RangeError.
export { type Estimate, type Interval, meanOf, type Pairs, pairedDifference, wilson } from './intervals.ts';
export { passAtK, passHatK } from './pass-k.ts';
export { type Hypotheses, powerN, type SequentialResult, sprt } from './sequential.ts';
export { pairedSignTest } from './sign-test.ts';
