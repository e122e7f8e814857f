import { eventsOf, type Finding, type LedgerEvent, readLedger } from '@pan/findings';
import type { Phase, Planning } from '@pan/planning';
import { groupBy } from '@pan/usage';
import { GAP } from '../findings/gaps.ts';
import { findingsByPhase } from '../findings/of-phase.ts';
import { ledgerKey } from '../phase/marks.ts';
import { verdictOf } from '../phase/verification.ts';
import { tally } from '../tally.ts';
import { type Gap, gapsOf } from './gaps.ts';
import { mendsAnother, setbacksOf } from './setbacks.ts';

/** Kinds of gap, by the words that verifiers use for them. The first that fits counts. */
const PATTERNS = Object.entries({
  'built but not wired in':
    /wir(?:ed|ing)|orphan|unused|dead code|(?:never|not) (?:\w+ )?(?:call|import|us|regist|mount|connect|render|invok)/i,
  'a placeholder in place of behaviour': /stub|placeholder|\btodo\b|hard-?coded|not implemented|fixed value/i,
  'not tested':
    /untested|coverage|(?:no|missing|without|lacks?) (?:\w+ ){0,2}(?:tests?|assertions?)\b|tests? (?:\w+ )?(?:missing|skipped)/i,
  'access and secrets': /\bauth(?!or\b)|permission|secret|inject|sanitis|sanitiz|\bxss\b/i,
  'errors and edge cases': /error|exception|crash|invalid|validat|empty|\bnull\b|edge case|boundar|timeout|unhandled/i,
  'docs out of date': /readme|\bdocs?\b|document/i,
  'planned but missing': /missing|does not exist|not (?:created|found|present)|absent/i,
});

export interface Retro {
  phases: {
    number: string;
    name: string;
    plans: number;
    gap_plans: number;
    gaps: number;
    first_try: boolean | null;
    /** Why it was no first try. */
    setbacks: string[];
  }[];
  verified: number;
  /** The share of verified phases that no review, verifier, gate or person sent back. Null before the first. */
  first_try_percent: number | null;
  /** The commonest first. */
  patterns: { pattern: string; count: number; phases: string[]; gaps: Gap[] }[];
  /** What reviews found, by class and by file. */
  finding_classes: Record<string, number>;
  finding_files: Record<string, number>;
  /** Phases that a person completed over the gate's refusal. */
  overrides: string[];
}

/** How the work has gone, over every phase that has been built, shipped ones too. */
export async function retrospect(planning: Planning): Promise<Retro> {
  const ledger = await readLedger(planning.dir);
  const built = [...new Set(planning.needRoadmap().phases.map(({ id }) => id))]
    .map((id) => planning.phase(id))
    .filter(({ plans, verification }) => verification || plans.some(({ summary }) => summary));
  const findingsOf = findingsByPhase(planning, ledger);
  const records = built.map((phase) => recordOf(planning, phase, ledger, findingsOf(phase)));
  const verified = records.filter(({ row }) => row.first_try !== null);
  const firstTries = verified.filter(({ row }) => row.first_try).length;
  const findings = [...new Map(records.flatMap((record) => record.findings).map((one) => [one.id, one])).values()];
  const byPattern = groupBy(
    records.flatMap(({ gaps }) => gaps),
    ({ text }) => PATTERNS.find(([, words]) => words.test(text))?.[0] ?? 'other',
  );
  return {
    phases: records.map(({ row }) => row),
    verified: verified.length,
    first_try_percent: verified.length > 0 ? Math.round((100 * firstTries) / verified.length) : null,
    patterns: [...byPattern]
      .map(([pattern, gaps]) => ({
        pattern,
        count: gaps.length,
        phases: [...new Set(gaps.map(({ phase }) => phase))],
        gaps,
      }))
      .sort((a, b) => b.count - a.count),
    finding_classes: Object.fromEntries(tally(findings, (finding) => finding.class)),
    finding_files: Object.fromEntries(
      tally(
        findings.flatMap(({ file }) => file ?? []),
        String,
      ).slice(0, 10),
    ),
    overrides: built
      .filter((phase) => eventsOf(ledger, 'override', ledgerKey(phase)).length > 0)
      .map(({ number }) => number),
  };
}

interface PhaseRecord {
  row: Retro['phases'][number];
  gaps: Gap[];
  findings: Finding[];
}

function recordOf(planning: Planning, phase: Phase, ledger: LedgerEvent[], findings: Finding[]): PhaseRecord {
  const reported = findings.filter(({ status }) => status !== 'dismissed');
  const isGap = (finding: Finding): boolean => finding.class === GAP;
  // A report is written over by the next round, and then only the ledger remembers its gaps.
  const recorded = reported.filter(isGap).map(({ summary, evidence }) => ({
    phase: phase.number,
    text: [...new Set([summary, evidence])].filter(Boolean).join(': '),
    file: phase.verificationFile ?? '',
  }));
  const gaps = recorded.length > 0 ? recorded : gapsOf(planning, phase);
  const gapPlans = phase.plans.filter(({ plan }) => plan.value?.gapClosure).length;
  const report = phase.verification?.value;
  const verdicts = [
    report && verdictOf(report),
    ...eventsOf(ledger, 'verification', ledgerKey(phase)).map(({ status, lowered }) => lowered?.from ?? status),
  ];
  const sentBack = setbacksOf(planning, phase, ledger);
  const hadGaps = gaps.length > 0 || verdicts.includes('gaps_found');
  const wasReplanned = gapPlans > 0 && !mendsAnother(planning, phase);
  const setbacks = [
    ...(hadGaps ? ['the verifier found gaps'] : []),
    ...sentBack,
    ...(wasReplanned ? ['it needed a plan for gaps'] : []),
  ];
  const isVerified = hadGaps || wasReplanned || verdicts.some((verdict) => verdict && verdict !== 'unknown');
  return {
    row: {
      number: phase.number,
      name: phase.name,
      plans: phase.plans.length,
      gap_plans: gapPlans,
      gaps: gaps.length,
      first_try: isVerified ? setbacks.length === 0 : null,
      setbacks,
    },
    gaps,
    findings: reported.filter((finding) => !isGap(finding)),
  };
}
