import type { Check } from '../checks/check.ts';

/** Only `passed` and `failed` ever count towards a rate. */
export type Status = 'passed' | 'failed' | 'drift' | 'error' | 'skipped';

/** Who answered. Only `live` says how a model does today. */
export type ModelKind = 'none' | 'scripted' | 'replayed' | 'live';

export interface CheckResult {
  /** `step` stands for a step that fell short. */
  kind: Check['kind'] | 'step';
  name: string;
  status: 'passed' | 'failed' | 'error';
  detail?: string;
}

/** One scenario, run once. */
export interface Trial {
  scenario: string;
  host?: string;
  arm?: string;
  /** Set if the trial was sabotaged, and so has to fail. */
  control?: { id: string; breaks?: string };
  /** From 0. */
  repeat: number;
  seed: number;
  model: ModelKind;
  status: Status;
  /** Why it did not pass. */
  reason?: string;
  checks: CheckResult[];
  /** Always `seconds`, `turns` and `tokens`. */
  metrics: Record<string, number>;
  /** Its files, if they were kept. */
  folder?: string;
}

/** All that a run saw, as plain data, so that it can be stored, merged and scored again. */
export interface RunLog {
  version: 1;
  id: string;
  startedAt: string;
  trials: Trial[];
}
