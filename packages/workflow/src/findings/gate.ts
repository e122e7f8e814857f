import { blocks, type Finding, LEDGER_FILE, type LedgerEvent, lostEvents } from '@pan/findings';
import { type Outcome, outcomeOf, type Reason } from '@pan/gates/reporting';
import { count } from '@pan/page/words';
import type { Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import type { PhaseContext } from '../phase/context.ts';
import { findingsOfPhase } from './of-phase.ts';

/** No grave finding is open, and the ledger that says so is whole. */
export async function judgeFindings({ project, bench, phase, ledger, footing }: PhaseContext): Promise<Outcome> {
  const open = findingsOfPhase(project.planning, phase, ledger).filter(({ status }) => status === 'open');
  const grave = open.filter(blocks);
  const lost = await lostSince(project, bench, footing.basis.commit ?? undefined);
  const reasons = grave.map((finding) => refusal(project, finding));
  if (lost.length > 0) {
    reasons.push({
      code: 'finding_open',
      message: `The ledger has lost ${count(lost.length, 'line')} that git has, so open findings may be missing from it.`,
      fix: 'Run `pan findings restore`.',
      file: ledgerPath(project),
    });
  }
  const passed = open.length > 0 ? `${count(open.length, 'finding')} open, none of them high.` : 'None is open.';
  const failed =
    grave.length > 0 ? `${count(grave.length, 'high or critical finding')} open.` : 'The ledger lost lines.';
  return outcomeOf({ passed, failed }, { reasons });
}

/** The events that the ledger lacks, of those that it held at the base or in any commit since. */
export async function lostSince(project: Project, bench: Workbench, base: string | undefined): Promise<LedgerEvent[]> {
  const path = ledgerPath(project);
  const commits = await project.repo.log({ after: base ? [base] : [], touching: [path] });
  const texts: string[] = [];
  for (const id of [base, ...commits.map((commit) => commit.id)]) {
    const text = (id && (await (await bench.tree(id)).read(path))) ?? '';
    // Nearly every version only adds to the one before.
    if (text.startsWith(texts.at(-1) ?? '\0')) texts.pop();
    texts.push(text);
  }
  return lostEvents(project.planning.dir, texts);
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
