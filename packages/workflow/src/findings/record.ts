import { realpathSync } from 'node:fs';
import {
  type Code,
  examine,
  type Receipt,
  recordFindings,
  type Sighting,
  type Submission,
  type VerdictBlock,
} from '@pan/findings';
import { hasVerdict, parseVerdict } from '@pan/findings/verdict';
import type { PhaseListing, Planning, Source } from '@pan/planning';
import { PanError } from '@pan/store';
import { ledgerKey } from '../phase/marks.ts';
import type { Measuring, Recorded } from '../phase/record.ts';
import { codeOfPhase } from './code.ts';
import { ownership } from './of-phase.ts';
import { answersFor } from './section.ts';

export interface RecordedReport extends Receipt {
  ok: boolean;
  phase: string;
  report: string;
  agent: string;
}

/** Records a judge's verdict block or, if the report is the phase's verification, that with what the gate measures. */
export async function recordJudgement(
  planning: Planning,
  name: string,
  report: Source,
  measuring: Measuring,
): Promise<RecordedReport | Recorded> {
  const phase = planning.listing(name);
  if (!isVerification(planning, phase, report)) return recordReport(planning, phase, report);
  const [{ openProject }, { recordVerification }] = await Promise.all([
    import('../open.ts'),
    import('../phase/record.ts'),
  ]);
  return recordVerification(await openProject({ cwd: planning.root, planningDir: planning.dir }), name, measuring);
}

/** Whether a report is the phase's verification. One that only looks like a verification is refused. */
function isVerification({ disk }: Planning, phase: PhaseListing, { file, text }: Source): boolean {
  const { verificationFile: own, number } = phase;
  if (own !== undefined && realpathSync(disk.path(own)) === realpathSync(disk.path(file))) return true;
  if (!/verification[^/]*$/i.test(file) || hasVerdict(text)) return false;
  throw new PanError('unknown_report', `${file} is not the verification of phase ${number}.`, {
    fix: own ? `Its verification is ${own}.` : `\`pan brief pan-verifier --phase ${number}\` says where to write it.`,
  });
}

/** Records the verdict block that ends a judge's report. */
async function recordReport(planning: Planning, phase: PhaseListing, report: Source): Promise<RecordedReport> {
  const code = codeOfPhase(planning, phase);
  const block = await readReport(report, code);
  const receipt = await submit(planning, phase, { ...block, report: report.file }, code);
  return {
    ok: receipt.verdict !== 'needs_fixes',
    phase: phase.number,
    report: report.file,
    agent: block.agent,
    ...receipt,
  };
}

/** A report's block, with each finding set against the code. */
export async function readReport({ text, file }: Source, code: Code): Promise<VerdictBlock<Sighting>> {
  const block = parseVerdict(text, file);
  const findings: Sighting[] = [];
  // One at a time, since each may need git.
  for (const claim of block.findings) findings.push(await examine(claim, code));
  return { ...block, findings };
}

export function submit(
  planning: Planning,
  phase: PhaseListing,
  submission: Omit<Submission, 'phase'>,
  code: Code,
): Promise<Receipt> {
  const bearsOn: Submission['bearsOn'] = (ledger) => {
    const isOfPhase = ownership(planning, ledger)(phase);
    return (finding) => isOfPhase(finding) && answersFor(submission.agent, finding);
  };
  return recordFindings(planning.dir, { ...submission, phase: ledgerKey(phase), bearsOn }, code);
}
