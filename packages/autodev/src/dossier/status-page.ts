import { code, html, page, stats } from '@pan/page';
import type { Planning } from '@pan/planning';
import { CostLedger, formatBill } from '@pan/usage';
import { readStatus, spellStep } from '@pan/workflow/steps';
import { redactor } from '../record/redact.ts';
import { accountOf } from './account/phase.ts';
import { overviewOf, readRecords } from './dossier.ts';
import { costSection, headlineFigures, needsSection, phasesSection, rulingsSection } from './html/overview.ts';
import { prose } from './html/reasons.ts';
import { dayAndTime } from './wording.ts';

/** The open milestone as its files and ledgers have it. It runs no test. `spell` is how the host spells a command. */
export async function statusPage(planning: Planning, spell?: (command: string) => string): Promise<string> {
  const { milestone_version, milestone_name, next } = await readStatus(planning);
  const records = await readRecords(planning, await CostLedger.of(planning).rows());
  const phases = planning.phases().map(({ id }) => accountOf(records, id));
  const overview = redactor(process.env)(overviewOf(records, phases));
  if (next.needs_person && phases.some(({ state }) => state === 'started'))
    overview.needs.unshift({ text: next.reason });
  const { total, agents } = overview.cost;
  return page({
    title: [milestone_version, milestone_name].filter(Boolean).join(' ') || 'The roadmap',
    kicker: `${overview.project} · ${dayAndTime(new Date().toISOString())}`,
    lead: html`${prose(next.reason)} Next: ${code((spell ? spellStep(next, spell) : next).command)}`,
    body: [
      stats([
        ...headlineFigures(overview),
        {
          label: 'Cost',
          value: agents.length > 0 ? formatBill(total) : 'Not on record',
          note: 'of the project so far',
        },
      ]),
      needsSection(overview),
      phasesSection(overview),
      rulingsSection(overview),
      costSection(overview),
    ],
    footer: html`Test results are those of the gate when it completed each phase. ${code('pan cost report')} brings the cost up to date.`,
  });
}
