import type { Requirements } from '../requirements/requirements.ts';
import type { Roadmap } from '../roadmap/types.ts';
import { error, type Problem, warning } from './problem.ts';
import { lintRequirements } from './requirements.ts';

/** For each depth, the most phases that a milestone should have, and the most plans that a phase should. */
const DEPTHS: Record<string, { phases: number; plans: number }> = {
  quick: { phases: 5, plans: 3 },
  comprehensive: { phases: 12, plans: 10 },
};

export function sizeAt(depth: string): { phases: number; plans: number } {
  return (Object.hasOwn(DEPTHS, depth) && DEPTHS[depth]) || { phases: 8, plans: 5 };
}

/** A new roadmap: each phase can be planned and judged, and each requirement is in exactly one. */
export function checkRoadmap(roadmap: Roadmap, requirements: Requirements, depth: string): Problem[] {
  const { file } = roadmap;
  const phases = roadmap.phases.filter(({ standing, ticked }) => standing === 'open' && !ticked);
  const problems = lintRequirements(requirements, roadmap).map(
    (problem): Problem => (problem.code === 'requirement_unassigned' ? { ...problem, severity: 'error' } : problem),
  );
  if (phases.length === 0) {
    const fix = 'Give each a heading such as "### Phase 1: Name", outside any milestone that has shipped.';
    problems.push(error('phases_missing', { message: 'The roadmap has no open phase.', fix, file }));
  }
  for (const phase of phases) {
    const { number, line } = phase;
    const lacks = (what: string, fix: string): number =>
      problems.push(error('phase_incomplete', { message: `Phase ${number} has no ${what}.`, fix, file, line }));
    if (!phase.goal) lacks('goal', 'Add a **Goal:** line.');
    if (phase.criteria.length === 0)
      lacks('success criteria', 'List what a user can observe, under **Success Criteria**.');
    for (const id of phase.requirements) {
      const first = phases.find((other) => other.requirements.includes(id));
      if (first === phase) continue;
      const message = `${id} is in phase ${first?.number} and in phase ${number}.`;
      problems.push(error('requirement_repeated', { message, fix: 'Keep it in one, or split it in two.', file, line }));
    }
  }
  if (phases.length > sizeAt(depth).phases) {
    const message = `${phases.length} phases are more than the depth "${depth}" calls for.`;
    problems.push(
      warning('too_many_phases', { message, fix: `Merge them into ${sizeAt(depth).phases} or fewer.`, file }),
    );
  }
  return problems;
}
