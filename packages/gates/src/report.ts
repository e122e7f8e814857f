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
