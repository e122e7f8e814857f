import { existsSync, realpathSync } from 'node:fs';
import { appendToLedger } from '@pan/findings';
import { need } from '@pan/planning';
import { Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Project } from '../open.ts';
import { ledgerKey, markTree, planDigests } from './marks.ts';
import { unknownStatus, type Verdict, verdictOf } from './verification.ts';

export interface Recorded {
  ok: boolean;
  phase: string;
  report: string;
  verdict: Verdict;
}

/** Binds the phase's verification to the tree as it is now. If absolute paths are `given`, one must be that report. */
export async function recordVerification(project: Project, name: string, given?: readonly string[]): Promise<Recorded> {
  const { planning } = project;
  const phase = planning.phase(name);
  const { verification } = phase;
  const isGiven = (file: string): boolean =>
    given?.some((path) => existsSync(path) && realpathSync(path) === realpathSync(planning.disk.path(file))) ?? true;
  if (!verification || !isGiven(verification.file)) {
    throw new PanError('unknown_report', `${given?.[0] ?? 'That'} is not the verification of phase ${phase.number}.`, {
      fix: verification
        ? `Its verification is ${verification.file}.`
        : `\`pan brief pan-verifier --phase ${phase.number}\` says where to write it.`,
    });
  }
  const report = need(verification);
  const verdict = verdictOf(report);
  if (verdict === 'unknown') {
    const { message, fix } = unknownStatus(report);
    throw new PanError('unknown_status', message, { fix, file: report.file, line: report.statusLine });
  }
  const tree = await Workbench.use(project.repo, (bench) => markTree(project, bench));
  const seen = { report: report.file, status: verdict, tree, plans: planDigests(planning, phase) };
  await appendToLedger(planning.dir, [{ type: 'verification', phase: ledgerKey(phase), ...seen }]);
  return { ok: verdict !== 'gaps_found', phase: phase.number, report: report.file, verdict };
}
