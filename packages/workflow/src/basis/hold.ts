import { Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import { codeChangedSince } from '../phase/marks.ts';
import { currentConfig, currentPlans, findFooting, type PhaseBasis, readPin, writePin } from './basis.ts';

/** The basis of a phase as things stand, for a caller to hold while agents work. An unplanned phase starts here. */
export async function holdBasis(project: Project, name: string): Promise<PhaseBasis> {
  const phase = project.planning.listing(name);
  if (phase.planFiles.length === 0 && !(await readPin(project, phase))) {
    return { commit: (await project.repo.resolve('HEAD')) ?? null, config: currentConfig(project), plans: {} };
  }
  return Workbench.use(project.repo, async (bench) => (await findFooting(project, bench, phase)).basis);
}

/** Takes the plans into a basis as they stand, unless it has some and code has changed since, and pins the result. */
export async function settleBasis(project: Project, name: string, held: PhaseBasis): Promise<PhaseBasis> {
  const phase = project.planning.listing(name);
  const isFirstSight = Object.keys(held.plans).length === 0 && phase.planFiles.every(({ summary }) => !summary);
  const isOpen =
    isFirstSight ||
    (await Workbench.use(project.repo, (bench) => codeChangedSince(project, bench, held)))?.length === 0;
  const basis = isOpen ? { ...held, plans: currentPlans(project, phase) } : held;
  await writePin(project, phase, basis);
  return basis;
}
