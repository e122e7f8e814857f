import { padPhaseId } from '../phase-id.ts';
import { Draft } from '../text/draft.ts';
import { outline } from '../text/outline.ts';
import { setLabel } from '../text/syntax.ts';
import type { Progress } from '../tree/progress.ts';
import { syncHeader } from './header.ts';
import { fieldsIn } from './state.ts';

/** What to write into the state. What is left out stays as it is. */
export interface Position {
  phase?: { id: string; number: string; name: string };
  plan?: { current: number | undefined; total: number };
  status?: { text: string; keyword: string };
  activity?: { date: string; text: string };
  progress: Progress;
}

export function progressBar(percent: number): string {
  const filled = Math.floor(percent / 10);
  return `[${'█'.repeat(filled)}${'░'.repeat(10 - filled)}] ${percent}%`;
}

/** Rewrites the position lines that the file has, in pan-wizard's spelling or GSD's. It adds none. */
export function writePosition(
  text: string,
  file: string,
  { phase, plan, status, activity, progress }: Position,
): string {
  const fields = fieldsIn(outline(text, file));
  const draft = new Draft(text);
  const set = (name: string, change: (old: string) => string): boolean => {
    const field = fields.find((candidate) => candidate.name === name);
    if (field) draft.edit(field.line, (line) => setLabel(line, change(field.value)));
    return field !== undefined;
  };
  const total = progress.totalPhases;
  if (phase) {
    const number = (old: string): string => (/^0\d/.test(old) ? padPhaseId(phase.id) : phase.id);
    const hasName = set('current phase name', () => phase.name);
    const position = (old: string): string =>
      hasName || /^[\d.]+$/.test(old)
        ? number(old)
        : `${number(old)}${/^\S+ of \d/.test(old) ? ` of ${progress.lastPhase}` : ''} (${phase.name})`;
    set('current phase', position);
    set('phase', position);
    set('current focus', (old) => (/^Phase \d/i.test(old) ? `Phase ${phase.id} — ${phase.name}` : old));
  } else set('phase', (old) => old.replace(/^(\S+ of )\d+/, `$1${progress.lastPhase}`));
  if (plan) {
    set('current plan', () => String(plan.current ?? 'Not started'));
    set('plan', () => (plan.current ? `${plan.current} of ${plan.total} in current phase` : 'Not started'));
    set('total plans in phase', () => String(plan.total));
  }
  if (status) set('status', () => status.text);
  if (activity) {
    const apart = set('last activity description', () => activity.text);
    set('last activity', () => (apart ? activity.date : `${activity.date} — ${activity.text}`));
  }
  set('total phases', () => String(total));
  set('progress', (old) => old.replace(/^(?:\[?[█░▓#=. -]+\]? ?)?~?\d+%/u, progressBar(progress.percent)));
  syncHeader(draft, {
    current_phase: phase?.id,
    current_phase_name: phase?.name,
    current_plan: plan && (plan.current ?? 'Not started'),
    status: status?.keyword,
    last_activity: activity?.date,
    last_activity_desc: activity?.text,
    total_phases: total,
    completed_phases: progress.completedPhases,
    total_plans: progress.totalPlans,
    completed_plans: progress.completedPlans,
    percent: progress.percent,
  });
  return draft.toString();
}

/** Counts one phase more or less, wherever the state gives their number. */
export function shiftPhaseCount(text: string, file: string, by: 1 | -1): string {
  const draft = new Draft(text);
  for (const { name, line } of fieldsIn(outline(text, file))) {
    const count = name === 'total phases' ? /\d+/ : /^(current )?phase$/.test(name) ? /(?<=\d of )\d+/ : undefined;
    if (count) draft.edit(line, (old) => old.replace(count, (number) => String(Number(number) + by)));
  }
  const header = /^ *total_phases: (\d+)/m.exec(text)?.[1];
  if (header) syncHeader(draft, { total_phases: Number(header) + by });
  return draft.toString();
}
