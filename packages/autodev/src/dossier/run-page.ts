import { badge, code, html, page, stats } from '@pan/page';
import { count } from '@pan/page/words';
import { formatBill, formatUsd } from '@pan/usage';
import { isDone } from './account/phase.ts';
import type { Dossier } from './dossier.ts';
import { costSection, headlineFigures, needsSection, phasesSection, rulingsSection } from './html/overview.ts';
import { prose } from './html/reasons.ts';
import { timelineSection } from './html/timeline.ts';
import { dayAndTime, duration, labelOf, SCRIPTED, stopWords } from './wording.ts';

export function runPage(dossier: Dossier): string {
  const { project, run, host, isScripted, branch, startedAt, cost, capUsd, story } = dossier;
  const bill = isScripted
    ? { value: 'None', note: 'no model took part' }
    : {
        value: cost.agents.length > 0 ? formatBill(cost.total) : 'Not reported',
        note: `of a cap of ${formatUsd(capUsd)}`,
      };
  return page({
    title: headlineOf(dossier),
    kicker: html`${isScripted && html`${badge('Scripted demo', 'warn')} `}${project} · ${code(branch)} · ${dayAndTime(startedAt)}`,
    lead: [prose(leadOf(dossier)), isScripted && ` ${SCRIPTED}`],
    body: [
      stats([...headlineFigures(dossier), { label: 'Cost', ...bill }]),
      needsSection(dossier),
      phasesSection(dossier),
      rulingsSection(dossier),
      timelineSection(story),
      costSection(dossier),
    ],
    footer: html`PAN's record of run ${code(run)} (${host}). Results and figures were measured by code. Words set off by a rule are an agent's or a person's own. Times are in UTC.`,
  });
}

export function headlineOf({ stop, phases, noun }: Dossier): string {
  const [only] = phases;
  const isSettled = phases.every(isDone) && (stop === 'complete' || phases.length > 0);
  if (!stop || !isSettled) return stopWords(stop).title;
  const forced = phases.filter(({ state }) => state === 'forced').length;
  if (phases.length > 1) {
    return `${phases.length === 2 ? 'Both' : `All ${phases.length}`} ${noun}s are complete${forced > 0 ? `, ${forced} by force` : ''}`;
  }
  return only
    ? `${labelOf(only.number)}${only.name && ` (${only.name})`} is complete${forced > 0 ? ', by force' : ''}`
    : 'There was nothing to do';
}

export function leadOf({ phases, noun, story, ms, why }: Dossier): string {
  const refusals = story.filter(({ isRefusal }) => isRefusal).length;
  const done = phases.filter(({ state, gate }) => state === 'complete' && gate).length;
  const refused =
    refusals > 0 ? `Work was refused ${refusals === 1 ? 'once' : `${refusals} times`}.` : 'Nothing was refused.';
  return `PAN worked unattended for ${duration(ms)}, and completed ${done > 0 ? count(done, noun) : `no ${noun}`}. ${why ?? refused}`;
}
