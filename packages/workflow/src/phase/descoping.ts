import { attempt, parseRequirements, parseRoadmap, requirementsOfPhase } from '@pan/planning';
import { coreFileAt } from '../policy.ts';
import type { PhaseContext } from './context.ts';

/** What the phase was asked for when its code began to change, and is asked for no longer. */
export async function findDescoping({
  project,
  bench,
  phase,
  footing,
}: PhaseContext): Promise<{ file: string; message: string }[]> {
  const { planning } = project;
  const tree = await bench.tree(footing.beforeCode);
  const [roadmap, requirements] = await Promise.all([
    coreFileAt(project, tree, 'roadmap'),
    coreFileAt(project, tree, 'requirements'),
  ]);
  const found = attempt(planning.folder, () => {
    const then =
      roadmap &&
      parseRoadmap(roadmap.text, roadmap.file).phases.find(({ id, name }) => id === phase.id && name === phase.name);
    if (!roadmap || !then || !phase.entry) return [];
    const now = requirementsOfPhase(planning, phase);
    const lost = then.requirements
      .filter((id) => !now.includes(id))
      .map((id) => ({
        file: roadmap.file,
        message: `${id} was taken out of the phase after its code began to change.`,
      }));
    if (phase.entry.criteria.length < then.criteria.length)
      lost.push({ file: roadmap.file, message: 'The phase lost a success criterion after its code began to change.' });
    if (!requirements) return lost;
    const current = planning.requirements()?.items ?? [];
    const thinned = parseRequirements(requirements.text, requirements.file).items.filter(
      ({ id, criteria }) =>
        now.includes(id) && criteria.length > (current.find((item) => item.id === id)?.criteria.length ?? 0),
    );
    return [
      ...lost,
      ...thinned.map(({ id }) => ({
        file: requirements.file,
        message: `${id} lost a criterion after the phase's code began to change.`,
      })),
    ];
  });
  // The plan checks report a file that cannot be read now, and one that could not be read then asked for nothing.
  return found.value ?? [];
}
