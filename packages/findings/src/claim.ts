export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const VERDICTS = ['needs_fixes', 'pass_with_warnings', 'pass'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A fault, as somebody reports it. */
export interface Claim {
  class: string;
  severity: Severity;
  /** From the project's root. */
  file?: string;
  line?: number;
  symbol?: string;
  summary: string;
  evidence?: string;
  /** The known finding that this is, if the reporter says so. */
  id?: string;
  /** For what code measured: an exact identity within the file. Such a claim needs no quotation. */
  key?: string;
}

/** A claim, and what code made of it. */
export interface Sighting extends Claim {
  /** A digest of the file at the time. Absent if there was no such file. */
  content?: string;
  /** The lines of the file that the evidence quotes, without their spacing. */
  quoted?: string[];
  /** The text at `line`, likewise. */
  pointed?: string;
  /** The file had the symbol, so that its absence later means a move. */
  symbolFound?: true;
  downgraded?: { from: Severity; because: string };
  /** Why a second opinion, and then a person, should look at it. */
  referred?: string;
  /** How other passes put it. */
  also?: string[];
  /** It was taken for a known finding by its place, more than by its words. */
  guessed?: true;
  /** It fits several known findings, and is recorded under each. */
  shared?: true;
  /** For a grave one: `Code.version` at the time. */
  version?: string;
}

/** A judge's answer on a known finding. Only `resolved` closes it; `disputed` is advice to a person. */
export interface Resolution {
  id: string;
  status: 'resolved' | 'still_present' | 'cannot_tell' | 'disputed';
  evidence?: string;
  /** The judge said `resolved`, and this is why that does not stand. */
  unproven?: string;
  /** Where the report says so. */
  reportLine?: number;
}

/** What a lens left unjudged. */
export interface Declined {
  lens?: string;
  what: string;
}

export interface VerdictBlock<Found extends Claim = Claim> {
  agent: string;
  verdict: Verdict;
  findings: Found[];
  resolutions: Resolution[];
  declined: Declined[];
}

export function isBlocking({ severity }: { severity: Severity }): boolean {
  return severity === 'critical' || severity === 'high';
}

/** Sorts the gravest first. */
export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

export function worstVerdict(verdicts: readonly Verdict[]): Verdict {
  return VERDICTS.find((verdict) => verdicts.includes(verdict)) ?? 'pass';
}

/** The best verdict that these open findings allow. */
export function verdictFor(open: readonly { severity: Severity }[]): Verdict {
  if (open.some(isBlocking)) return 'needs_fixes';
  return open.some(({ severity }) => severity !== 'info') ? 'pass_with_warnings' : 'pass';
}

const FAMILIES = Object.entries({
  test_gap: /test|coverage/,
  security:
    /secur|vuln|inject|auth[nz_]|^auth$|authent|authoriz|secret|saniti|xss|csrf|ssrf|travers|crypto|owasp|stride|privacy/,
  logic:
    /logic|bug|correct|edge|error|intent|requirement|regress|concurr|race|data|valid|behavio|bound|crash|null|robust|reliab|function/,
  performance: /perf|efficien/,
  style: /style|convention|naming|format|lint|readab|quality|maintain|smell|^nit/,
});

/** Models name one kind of fault in many ways: `bug`, `correctness` and `edge_case` are all `logic`. */
export function familyOf(name: string): string {
  return FAMILIES.find(([, pattern]) => pattern.test(name))?.[0] ?? name;
}
