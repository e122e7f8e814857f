// Finds work in a tree as it stands, where the gates judge a change.
export { differsIn } from '../syntax/index.ts';
export { findBloat } from './bloat.ts';
export { findMarks, findStubs } from './marks.ts';
export type { Spot } from './sources.ts';
