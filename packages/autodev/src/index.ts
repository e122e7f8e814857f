export type { Launcher } from '@pan/adapters/session';
export { type Decision, decide } from './decide.ts';
export { type AutodevOptions, type AutodevResult, type LoopEvent, runAutodev } from './loop.ts';
export type { RunEvent } from './record/events.ts';
export { listRuns, type RecordedRun, readRun } from './record/read.ts';
export type { StopReason, Unit } from './units.ts';
