import type { Declined, Resolution, Sighting, Verdict } from './claim.ts';

/** Enough to tell later whether, and where, the project differs from what somebody looked at. */
export interface TreeMark {
  /** HEAD at the time; null before a first commit. */
  commit: string | null;
  /** Covers every file outside the planning folder. It survives a rebase or a squash that keeps the content. */
  digest: string;
  /** Digests of the files that differed from `commit`; null for a deleted one. */
  uncommitted: Record<string, string | null>;
}

/** Digests of a phase's plans, by plan id. */
export type PlanDigests = Record<string, string>;

export const DISPOSITIONS = ['dismissed', 'deferred', 'decision'] as const;
export type Disposition = (typeof DISPOSITIONS)[number];

export type LedgerEntry = { phase: string } & (
  | { type: 'plan_check'; plans: PlanDigests }
  | {
      type: 'verification';
      report: string;
      status: string;
      /** Present if code lowered the status: what the verifier said, and the codes of the refusals. */
      lowered?: { from: string; by: string[] };
      tree: TreeMark;
      plans: PlanDigests;
    }
  /** `reports` is a digest of the verification that the person read. */
  | { type: 'approval'; reason?: string; reports: string; tree: TreeMark; plans: PlanDigests }
  | { type: 'acceptance'; accept: string[]; lifted: string[] }
  | { type: 'override'; reason: string; refused: string[] }
  | { type: 'completion'; tree: TreeMark }
  /** A person's go-ahead for a merge, a tag or a rollback. Its `phase` is empty: it may bring several, or none. */
  | {
      type: 'confirmation';
      action: 'merge' | 'tag' | 'rollback';
      summary: string;
      by: string;
      phases: string[];
      accept: string[];
    }
  /** `outvoted` is what only one of several passes saw. */
  | { type: 'review'; agent: string; verdict: Verdict; report?: string; declined: Declined[]; outvoted?: Sighting[] }
  /** For a new one, `knew` counts the ids that its writer had seen, and `suppressed` is why it starts out dismissed. */
  | ({ type: 'finding'; id: string; agent: string; knew?: number; suppressed?: string } & Sighting)
  | ({ type: 'resolution'; agent: string } & Omit<Resolution, 'reportLine'>)
  /** `content` is a digest of the finding's file at the time. */
  | { type: 'disposition'; id: string; status: Disposition; reason: string; by?: string; content?: string }
  | { type: 'proof'; id: string; test: string; confirmed: boolean; outcome: string }
);

export type LedgerEvent = LedgerEntry & {
  /** The version of this line's format. */
  v: 1;
  /** Later than every event that the writer could see, whatever its clock said. */
  at: string;
  /** Shared by the events that were written together. */
  batch?: string;
};

export type EventOf<Type extends LedgerEvent['type']> = Extract<LedgerEvent, { type: Type }>;
