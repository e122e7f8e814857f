import { examine, type Receipt, type Resolution, readLedger } from '@pan/findings';
import { hasVerdict } from '@pan/findings/verdict';
import type { PhaseListing, Planning, Verification } from '@pan/planning';
import { isOpenGap } from '../phase/verification.ts';
import { codeOfPhase } from './code.ts';
import { findingsOfPhase } from './of-phase.ts';
import { readReport, submit } from './record.ts';

export const GAP = 'verification_gap';
const HOLDS = /\b(?<!not )(?:verified|passed|resolved|closed|fixed)\b/i;

/**
 * Puts a verification's gaps on the ledger, with the findings of its verdict block if it has one. A gap is of medium
 * severity there, because the verification itself holds the phase back for as long as it lists one.
 */
export async function recordGaps(planning: Planning, phase: PhaseListing, report: Verification): Promise<Receipt> {
  const code = codeOfPhase(planning, phase);
  const text = planning.disk.read(report.file);
  const block = hasVerdict(text) ? await readReport({ file: report.file, text }, code) : undefined;
  const gaps = report.gaps
    .filter(isOpenGap)
    .map(({ truth, reason }) => ({ summary: truth || reason || 'A gap with no description', evidence: reason }))
    .map((gap) => examine({ class: GAP, severity: 'medium', ...gap }, code));
  const earlier = findingsOfPhase(planning, phase, await readLedger(planning.dir));
  const closed = earlier
    .filter((finding) => finding.status === 'open' && finding.class === GAP)
    .flatMap(({ id, summary }): Resolution[] => {
      const evidence = evidenceFor(summary, report, text);
      return evidence ? [{ id, status: 'resolved', evidence }] : [];
    });
  const findings = [...(await Promise.all(gaps)), ...(block?.findings ?? [])];
  const resolutions = [...closed, ...(block?.resolutions ?? [])];
  return submit(planning, phase, { ...block, agent: 'pan-verifier', report: report.file, findings, resolutions }, code);
}

/** What the report says to show that a truth now holds: a row of its table, or the gap listed as closed. */
function evidenceFor(truth: string, { gaps }: Verification, text: string): string | undefined {
  const row = text.split('\n').find((line) => line.includes(truth) && HOLDS.test(line.replace(truth, '')));
  return row?.trim() ?? gaps.find((gap) => gap.truth === truth && !isOpenGap(gap))?.reason;
}
