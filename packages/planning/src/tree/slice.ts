import { sameId } from '../requirements/ids.ts';
import { requirementsOfPhase } from '../requirements/of-phase.ts';
import type { PhaseListing } from './listing.ts';
import type { Planning } from './planning.ts';

/** What an agent needs of the roadmap and the requirements for one phase, as Markdown. */
export function roadmapSlice(planning: Planning, phase: PhaseListing, { around = true } = {}): string {
  const defined = planning.requirements()?.items ?? [];
  const requirements = requirementsOfPhase(planning, phase).flatMap((id) => {
    const { text = '(not defined)', criteria = [] } = defined.find((item) => sameId(item.id, id)) ?? {};
    return [`- **${id}**: ${text}`, ...criteria.map((criterion, index) => `  - ${id}.${index + 1}: ${criterion.text}`)];
  });
  const open = planning.roadmap()?.phases.filter(({ standing }) => standing === 'open') ?? [];
  const at = open.findIndex(({ id }) => id === phase.id);
  const neighbours = (at < 0 || !around ? [] : [open[at - 1], open[at + 1]]).flatMap((other) =>
    other
      ? [
          `- Phase ${other.number}: ${other.name}${other.ticked ? ' (complete)' : ''}${other.goal ? ` — ${other.goal}` : ''}`,
        ]
      : [],
  );
  return [
    phase.entry?.section ?? `### Phase ${phase.number}: ${phase.name}`,
    ...(requirements.length > 0 ? ['### Requirements', requirements.join('\n')] : []),
    ...(neighbours.length > 0 ? ['### Before and after', neighbours.join('\n')] : []),
  ].join('\n\n');
}
