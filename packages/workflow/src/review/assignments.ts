import { eventsOf, readLedger } from '@pan/findings';
import type { Phase, Planning } from '@pan/planning';
import type { Section } from '../briefs/assignment.ts';
import { findingsOfPhase } from '../findings/of-phase.ts';
import { describeFinding, openFindings, ruledFindings } from '../findings/section.ts';
import { ledgerKey } from '../phase/marks.ts';
import type { Scope } from './scope.ts';
import { changeSections, intentSections } from './sections.ts';

export type Judge = 'pan-reviewer' | 'pan-hardener' | 'pan-meta-reviewer';

/** One judge's look at a phase. */
export interface Look {
  judge: Judge;
  /** With the seed, it sets the order of the hunks. */
  pass?: number | undefined;
  seed?: number | undefined;
}

/** Where the reports of a deep review go. */
export function reviewFile(planning: Planning, phase: Phase, name: string): string {
  return `${planning.folder}/reviews/${ledgerKey(phase)}/${name}.md`;
}

/** All that a judge is shown, in a session or headless. */
export async function sectionsFor(planning: Planning, phase: Phase, scope: Scope, look: Look): Promise<Section[]> {
  const { judge, pass = 1, seed = 0 } = look;
  const findings =
    judge === 'pan-meta-reviewer'
      ? await tallied(planning, phase)
      : await Promise.all([openFindings(planning, phase, judge), ruledFindings(planning, phase)]);
  return [...intentSections(planning, phase, scope), ...findings, ...changeSections(scope, pass, seed)];
}

async function tallied(planning: Planning, phase: Phase): Promise<Section[]> {
  const ledger = await readLedger(planning.dir);
  const open = findingsOfPhase(planning, phase, ledger).filter(({ status, key }) => status === 'open' && !key);
  const review = eventsOf(ledger, 'review', ledgerKey(phase)).findLast(({ outvoted }) => outvoted);
  return Object.entries({
    'Referred to you: answer each under `resolutions`': open.filter(({ referred, opinion }) => referred && !opinion),
    'Other open findings': open.filter(({ referred, opinion }) => !referred || opinion),
    'Seen by one pass, and dropped': review?.outvoted ?? [],
  }).map(([title, findings]) => ({ title, text: findings.map(describeFinding).join('\n') }));
}
