import { blocks, type Finding, LEDGER_FILE, type LedgerEvent, lostEvents } from '@pan/findings';
import { type Outcome, outcomeOf, type Reason } from '@pan/gates/reporting';
import { count } from '@pan/page/words';
import type { Workbench } from '@pan/repo';
import { linesAddedTo } from '@pan/repo';
import type { Project } from '../open.ts';
import type { PhaseContext } from '../phase/context.ts';
import { findingsOfPhase } from './of-phase.ts';

/** No grave finding is open, and the ledger that says so is whole. */
export async function judgeFindings({ project, bench, phase, ledger, footing }: PhaseContext): Promise<Outcome> {
  const open = findingsOfPhase(project.planning, phase, ledger).filter(({ status }) => status === 'open');
  const grave = graveAmong(project, open);
  const reasons = [...grave, ...(await lossesSince(project, bench, footing.basis.commit ?? undefined))];
  const passed = open.length > 0 ? `${count(open.length, 'finding')} open, none of them high.` : 'None is open.';
  const failed =
    grave.length > 0 ? `${count(grave.length, 'high or critical finding')} open.` : 'The ledger lost lines.';
  return outcomeOf({ passed, failed }, { reasons });
}

export function graveAmong(project: Project, findings: readonly Finding[]): Reason[] {
  return findings.filter(blocks).map((finding) => refusal(project, finding));
}

export async function lossesSince(project: Project, bench: Workbench, base: string | undefined): Promise<Reason[]> {
  const lost = await lostSince(project, bench, base);
  if (lost.length === 0) return [];
  const message = `The ledger has lost ${count(lost, 'line')} that git has, so open findings may be missing from it.`;
  return [{ code: 'finding_open', message, fix: 'Run `pan findings restore`.', file: ledgerPath(project) }];
}

/** The events that the ledger lacks, of those that it held at the base or in any commit since. */
export async function lostSince(project: Project, bench: Workbench, base: string | undefined): Promise<LedgerEvent[]> {
  const path = ledgerPath(project);
  const [atBase = '', added] = await Promise.all([
    base && bench.tree(base).then((tree) => tree.read(path)),
    linesAddedTo(project.repo, path, base),
  ]);
  return lostEvents(project.planning.dir, [atBase, ...added]);
}

function ledgerPath({ planningPath }: Project): string {
  return `${planningPath}/${LEDGER_FILE}`;
}

function refusal(project: Project, { id, severity, summary, evidence, file, line }: Finding): Reason {
  return {
    code: 'finding_open',
    message: `Finding ${id} (${severity}) is open: ${summary}`,
    detail: evidence,
    fix: `Mend it and have the phase reviewed again. Or a person runs \`pan findings dispose ${id} --as dismissed|deferred|decision --reason "..."\`.`,
    file: file && project.inRepo(file),
    line,
  };
}
