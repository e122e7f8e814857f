import { appendToLedger, type Receipt } from '@pan/findings';
import type { Reason } from '@pan/gates';
import { need } from '@pan/planning';
import { Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import { recordGaps } from '../findings/gaps.ts';
import type { Project } from '../open.ts';
import { gatePhase } from './gate.ts';
import { ledgerKey, markTree, planDigests } from './marks.ts';
import type { PhaseOptions } from './terms.ts';
import { unknownStatus, type Verdict, verdictOf } from './verification.ts';

export type Measuring = Pick<PhaseOptions, 'signal' | 'onEvent'>;

export interface Recorded extends Omit<Receipt, 'verdict'> {
  ok: boolean;
  phase: string;
  report: string;
  verdict: Verdict;
  /** What code held against the verifier's word. */
  reasons: Reason[];
}

/**
 * Binds the phase's verification to the tree as it is now. With `measuring`, the gate's facts are measured too, and a
 * failing one lowers the verdict on the record. A caller that goes on to the gate has no need of that.
 */
export async function recordVerification(project: Project, name: string, measuring?: Measuring): Promise<Recorded> {
  const { planning } = project;
  const phase = planning.phase(name);
  if (!phase.verification) {
    throw new PanError('unknown_report', `Phase ${phase.number} has no verification.`, {
      fix: `\`pan brief pan-verifier --phase ${phase.number}\` says where to write it.`,
    });
  }
  const report = need(phase.verification);
  const written = verdictOf(report);
  if (written === 'unknown') {
    const { message, fix } = unknownStatus(report);
    throw new PanError('unknown_status', message, { fix, file: report.file, line: report.statusLine });
  }
  const receipt = await recordGaps(planning, phase, report);
  const said = receipt.verdict === 'needs_fixes' ? 'gaps_found' : written;
  const tree = await Workbench.use(project.repo, (bench) => markTree(project, bench));
  const entry = { phase: ledgerKey(phase), report: report.file, tree, plans: planDigests(planning, phase) };
  // Written first, so that it stands even if the tests outlast the agent's patience.
  await appendToLedger(planning.dir, [{ type: 'verification', ...entry, status: said }]);

  const gate =
    measuring && said !== 'gaps_found'
      ? await gatePhase(project, name, { ...measuring, mutants: 'if-gating' })
      : undefined;
  const reasons = gate?.reasons.filter(({ code }) => code !== 'approval_missing') ?? [];
  const verdict = reasons.length > 0 ? 'gaps_found' : said;
  if (reasons.length > 0) {
    const lowered = { from: said, by: [...new Set(reasons.map(({ code }) => code))] };
    await appendToLedger(planning.dir, [{ type: 'verification', ...entry, status: verdict, lowered }]);
  }
  return { ...receipt, ok: verdict !== 'gaps_found', phase: phase.number, report: report.file, verdict, reasons };
}
