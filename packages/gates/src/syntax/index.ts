export { onlyAppendsTests, onlyGainsTests, reachesOtherFiles } from './appends.ts';
export { blankChange, withoutLints } from './blank.ts';
export { liveCode } from './live-code.ts';
export { type Outline, type OutlinedSymbol, type OutlinedTest, outline } from './outline.ts';
export { type Breakage, removeBroken } from './remove-broken.ts';
export { differsIn, splitsTests, type TestHelper, testHelpers, withTestsFrom } from './split.ts';
export type { BlankStyle } from './types.ts';
export { type Vacuity, vacuityOf } from './vacuity.ts';
