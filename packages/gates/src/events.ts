import type { Fact } from './report.ts';

export type CheckEvent =
  | { type: 'run-started'; purpose: string; command: string; dir: string }
  | { type: 'run-finished'; purpose: string; passed: number; failed: number; durationMs: number }
  | { type: 'gate-finished'; gate: string; fact: Fact };
