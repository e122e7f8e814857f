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

export type LedgerEntry = { phase: string } & (
  | { type: 'plan_check'; plans: PlanDigests }
  | { type: 'verification'; report: string; status: string; tree: TreeMark; plans: PlanDigests }
  /** `reports` is a digest of the verification that the person read. */
  | { type: 'approval'; reason?: string; reports: string; tree: TreeMark; plans: PlanDigests }
  | { type: 'acceptance'; accept: string[]; lifted: string[] }
  | { type: 'override'; reason: string; refused: string[] }
  | { type: 'completion'; tree: TreeMark }
);

export type LedgerEvent = LedgerEntry & {
  /** The version of this line's format. */
  v: 1;
  at: string;
};

export type EventOf<Type extends LedgerEvent['type']> = Extract<LedgerEvent, { type: Type }>;
