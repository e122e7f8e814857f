import { eventsOf } from '@pan/findings';
import { notApplicable, type Outcome, outcomeOf, type Reason } from '@pan/gates/reporting';
import { newPhaseFile, padPhaseId, type Verification } from '@pan/planning';
import { type PhaseFiles, unreadable } from './context.ts';
import { ledgerKey } from './marks.ts';

export type Verdict = 'passed' | 'human_needed' | 'gaps_found' | 'unknown';

const WORST_FIRST: readonly Verdict[] = ['unknown', 'gaps_found', 'human_needed', 'passed'];

/** What a report amounts to. Its lists can lower its status, and nothing raises it. */
export function verdictOf({ status, testGate = '', gaps, humanVerification }: Verification): Verdict {
  const said = status?.toLowerCase();
  if (said !== 'passed' && said !== 'human_needed') return said === 'gaps_found' ? said : 'unknown';
  if (gaps.some(isOpenGap) || /^fail/i.test(testGate)) return 'gaps_found';
  return humanVerification.length > 0 ? 'human_needed' : said;
}

export function isOpenGap({ status = 'failed' }: Verification['gaps'][number]): boolean {
  return !/^(resolved|closed|fixed|verified|passed)/i.test(status);
}

export function unknownStatus({ status }: Verification): Pick<Reason, 'message' | 'fix'> {
  return {
    message:
      status === undefined
        ? 'The verification has no top-level `status`.'
        : `The verification's status is "${status}", which PAN does not know.`,
    fix: 'Set it to passed, gaps_found or human_needed.',
  };
}

/** A verifier looked at the phase and found nothing missing, or a person approved what it could not judge. */
export function judgeVerification(
  { project, phase, ledger }: PhaseFiles,
  { isRequired, isApproved }: { isRequired: boolean; isApproved: boolean },
): Outcome {
  if (!isRequired) return notApplicable('The configuration turns the verifier off.');
  const { verification } = phase;
  const refuse = (evidence: string, reason: Reason): Outcome =>
    outcomeOf({ passed: '', failed: evidence }, { reasons: [reason] });
  if (!verification) {
    const file = project.inRepo(newPhaseFile(project.planning, phase, padPhaseId(phase.id), 'verification'));
    const fix = `Have it verified, with the verify-phase command for phase ${phase.number}.`;
    return refuse('There is no report.', {
      code: 'verification_missing',
      message: `Phase ${phase.number} has no verification.`,
      fix,
      file,
    });
  }
  if (verification.error)
    return refuse('The report cannot be read.', unreadable(project, 'verification_failed', verification.error));

  const report = verification.value;
  const place = { file: project.inRepo(report.file), line: report.statusLine };
  const written = verdictOf(report);
  // Editing the report cannot raise a verdict that is on the record.
  const record = eventsOf(ledger, 'verification', ledgerKey(phase)).at(-1);
  // What code held against it then, the gate measures afresh.
  const recorded = record?.lowered?.from ?? record?.status;
  const verdict = WORST_FIRST.find((candidate) => candidate === written || candidate === recorded) ?? written;
  const isEdited = verdict !== written;
  if (verdict === 'unknown')
    return refuse('The report has no usable status.', {
      code: 'verification_failed',
      ...unknownStatus(report),
      ...place,
    });
  if (verdict === 'gaps_found') {
    const detail = report.gaps
      .filter(isOpenGap)
      .map(({ truth, reason }) => `- ${[truth, reason].filter(Boolean).join(': ')}`)
      .join('\n');
    const but = isEdited
      ? ', but was recorded as gaps_found'
      : `, but ${detail ? 'lists open gaps' : 'that the tests failed'}`;
    const message = `The verification says ${report.status}${report.status === verdict ? '' : but}.`;
    return refuse('The verifier found gaps.', {
      code: 'verification_failed',
      message,
      detail,
      fix: 'Close the gaps, then verify again.',
      ...place,
    });
  }
  if (verdict === 'human_needed' && !isApproved) {
    return refuse('The verifier needs a person.', {
      code: 'approval_missing',
      message: `The verification ${isEdited ? 'was recorded as needing' : 'needs'} a person, and nobody has approved it as it stands.`,
      detail: report.humanVerification
        .map(({ test, expected }) => `- ${test}${expected ? ` (expected: ${expected})` : ''}`)
        .join('\n'),
      fix: `A person checks what it lists, then runs \`pan phase approve ${phase.number}\`.`,
      ...place,
    });
  }
  const evidence =
    verdict === 'passed' ? 'The verifier says passed.' : 'A person approved what the verifier could not judge.';
  return { fact: { status: 'passed', evidence } };
}
