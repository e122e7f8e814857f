import type { Mutant } from './mutants.ts';

/** In the order in which reports count them. */
export const STATUSES = [
  'killed',
  'timed_out',
  'crashed',
  'survived',
  'not_covered',
  'no_compile',
  'not_checked',
  'cut',
  'not_sampled',
] as const;

/**
 * - `killed`, `timed_out`, `crashed`: the tests noticed, each in its own way.
 * - `survived`: they ran it and passed. `not_covered`: none reaches it.
 * - `not_checked`: no test that could be trusted ran. `cut`: the time was up before its turn.
 */
export type Status = (typeof STATUSES)[number];

export interface Verdict {
  status: Status;
  /** The test that failed, as `file::name`, or the file in which something else went wrong. */
  by?: string;
  /** For `not_checked`. */
  reason?: string;
}

export type JudgedMutant = Mutant & Verdict;

/** A changed file of which some or all could not be mutated. */
export interface UnreadFile {
  file: string;
  line?: number;
  reason: string;
}

/** The part of the mutants that one of several machines takes. Both count from 1. */
export interface Shard {
  index: number;
  total: number;
}

export interface MutationOptions {
  /** For trying mutants, after the run that shows which tests reach them. A minute by default. */
  budgetMs?: number;
  /** Try no more than this many of the covered mutants. */
  sample?: number;
  /** Decides the sample, and the order in which mutants are tried. */
  seed?: number;
  shard?: Shard;
  /** Try each survivor again in a new process, even where nothing suggests that an earlier run helped it. */
  confirm?: boolean;
  /** How much longer than five times its usual time a test file may take. Ten seconds by default. */
  graceMs?: number;
}

export const DEFAULT_BUDGET_MS = 60_000;

export interface MutationRun {
  /** Equal for runs that chose among the same mutants in the same way. */
  subject: string;
  shard?: Shard;
  /** Set by the gate, so that merged shards are judged as one run would be. `accepted` holds ids and unread files. */
  terms?: { mode: 'report' | 'gate'; accepted: string[] };
  /** The commit that the change starts from, if the caller has noted it. */
  base?: string | null;
  /** How many mutants all shards have together. */
  total: number;
  mutants: JudgedMutant[];
  /** Absent if there are none. */
  unread?: UnreadFile[];
  /** Tests that had no say, because they fail or are flaky without any mutant. */
  ignoredTests: string[];
  /** The text of each file that has mutants. */
  sources: Record<string, string>;
}

export function isDetected({ status }: Verdict): boolean {
  return status === 'killed' || status === 'timed_out' || status === 'crashed';
}

export function notLoading(tests: string): Verdict {
  return { status: 'not_checked', reason: `${tests} does not load.` };
}

export function tally(mutants: readonly Verdict[]): Record<Status, number> {
  const counts = STATUSES.map((status) => [status, mutants.filter((mutant) => mutant.status === status).length]);
  return Object.fromEntries(counts);
}
