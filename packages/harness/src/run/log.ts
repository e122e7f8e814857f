import type { Drift } from '@pan/model-double';
import type { Check } from '../checks/check.ts';
import type { CorpusLabel } from '../scoreboard/label.ts';

export const STATUSES = ['passed', 'failed', 'drift', 'error', 'skipped'] as const;

export type Status = (typeof STATUSES)[number];

/** Only these ever count towards a rate. */
export function isScored({ status }: { status: Status }): boolean {
  return status === 'passed' || status === 'failed';
}

export const MODEL_KINDS = ['none', 'scripted', 'replayed', 'live'] as const;

/** Who answered. Only `live` says how a model does today. */
export type ModelKind = (typeof MODEL_KINDS)[number];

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
  /** Which build of the product it ran. */
  product?: string;
  status: Status;
  /** Why it did not pass. */
  reason?: string;
  checks: CheckResult[];
  drift?: Drift[];
  /** `seconds`, `turns`, `tokens`, `usd` with a real model, and the scenario's own. */
  metrics: Record<string, number>;
  /** Its files, if they were kept. */
  folder?: string;
}

/** All that a run saw, as plain data, so that it can be stored, merged and scored again. */
export interface RunLog {
  version: 1;
  id: string;
  startedAt: string;
  /** The files that the scenarios came from, and the words after `pan harness` if it was not a plain run. */
  source?: { paths: string[]; digest: string; verb?: string };
  scenarios: { id: string; covers: readonly string[]; paid: boolean; target: number; corpus?: CorpusLabel }[];
  arms?: string[];
  untilDecided?: boolean;
  shard?: Shard;
  interrupted?: true;
  trials: Trial[];
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
  /** The same in all shards of a run. */
  plan: string;
}
