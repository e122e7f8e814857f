import { comparePhaseIds } from '../phase-id.ts';
import type { RoadmapPhase } from './types.ts';

const STANDINGS = ['shipped', 'open', 'backlog'];

/**
 * Open phases go in the order of the checklist or the headings, if one of them lists them all, and else by number.
 * An inserted phase follows its parent wherever it was written.
 */
export function inWorkOrder(phases: readonly RoadmapPhase[]): RoadmapPhase[] {
  const byNumber = phases.toSorted((a, b) => comparePhaseIds(a.id, b.id));
  const whole = new Set(byNumber.filter(({ id, standing }) => standing === 'open' && !id.includes('.')));
  const list = (['checklist', 'sections'] as const).find((kind) => [...whole].every(({ places }) => places[kind][0]));
  let line = 0;
  return byNumber
    .map((phase) => {
      if (list && whole.has(phase)) line = phase.places[list][0]?.from ?? 0;
      return { phase, standing: STANDINGS.indexOf(phase.standing), line: phase.standing === 'open' ? line : 0 };
    })
    .sort((a, b) => a.standing - b.standing || a.line - b.line)
    .map(({ phase }) => phase);
}
