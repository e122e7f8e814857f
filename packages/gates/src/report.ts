/** A fault, or in `warnings` something that a reviewer should see. */
export interface Reason {
  code: string;
  message: string;
  fix: string;
  file?: string;
  line?: number;
  /** The rule that found it, where a gate has several. */
  rule?: string;
  /** The test that it is about, as `file::name`. */
  test?: string;
  /** The lines in question, old before new. */
  excerpt?: ExcerptLine[];
  /** A runner's own words, or other text that explains it. */
  detail?: string;
}

export interface ExcerptLine {
  change: 'removed' | 'added' | 'same';
  line: number;
  text: string;
}

export type Fact =
  { status: 'passed' | 'failed'; evidence: string } | { status: 'not_applicable' | 'not_checked'; reason: string };

/** What one gate found. */
export interface Outcome {
  fact: Fact;
  reasons?: Reason[];
  warnings?: Reason[];
  /** Reasons that a person's `accept` lifted. */
  accepted?: Reason[];
}

export interface Report {
  /** The version of this shape. */
  version: 1;
  ok: boolean;
  /** The commit that the change was judged against; null before a first commit. */
  base: string | null;
  reasons: Reason[];
  warnings: Reason[];
  accepted: Reason[];
  facts: Record<string, Fact>;
}

export function assembleReport(base: string | undefined, outcomes: readonly (readonly [string, Outcome])[]): Report {
  const all = (list: 'reasons' | 'warnings' | 'accepted'): Reason[] =>
    outcomes.flatMap(([, outcome]) => outcome[list] ?? []);
  const stated = all('reasons');
  const reasons = stated.length > 0 ? stated : outcomes.flatMap(([name, outcome]) => unexplained(name, outcome));
  return {
    version: 1,
    ok: reasons.length === 0,
    base: base ?? null,
    reasons,
    warnings: all('warnings'),
    accepted: all('accepted'),
    facts: Object.fromEntries(outcomes.map(([name, { fact }]) => [name, fact])),
  };
}

/** A fact that failed or went unchecked never passes in silence, even if its gate gave no reason. */
function unexplained(name: string, { fact, warnings = [], accepted = [] }: Outcome): Reason[] {
  if (fact.status === 'passed' || fact.status === 'not_applicable' || warnings.length + accepted.length > 0) return [];
  return [
    { code: `${name}_${fact.status}`, message: describeFact(fact), fix: `Mend that, so that "${name}" can pass.` },
  ];
}

export function describeFact(fact: Fact): string {
  return 'evidence' in fact ? fact.evidence : fact.reason;
}

/** The usual outcome: failed if there is any reason, else passed. */
export function outcomeOf(evidence: { passed: string; failed: string }, found: Omit<Outcome, 'fact'>): Outcome {
  const status = found.reasons?.length ? 'failed' : 'passed';
  return { fact: { status, evidence: evidence[status] }, ...found };
}

export function notApplicable(reason: string): Outcome {
  return { fact: { status: 'not_applicable', reason } };
}
