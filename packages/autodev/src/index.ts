export { type Decision, decide } from './decide.ts';
export { type AutodevOptions, type AutodevResult, type LoopEvent, runAutodev } from './loop.ts';
export type { Launcher } from './session.ts';
export type { StopReason, Unit } from './units.ts';
