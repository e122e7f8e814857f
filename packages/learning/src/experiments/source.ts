import { phases, type SourceOfWork } from '@pan/autodev';
import { attempt, type Planning } from '@pan/planning';
import { IDEA } from '../insight/from-runs.ts';
import { FILES } from './experiment.ts';
import { EXPERIMENT, type ExperimentWork, nextForExperiment } from './next.ts';

/** The loop's own source of work, with one session before it that turns the idea into a roadmap. */
export function fromIdea(terms: Omit<ExperimentWork, 'phases'>): SourceOfWork<ExperimentWork> {
  const roadmap = phases();
  return {
    name: EXPERIMENT,
    next: nextForExperiment,
    guarded: (job, planning) => [FILES.manifest, FILES.idea, ...(roadmap.guarded?.(job, planning) ?? [])],
    reportOf: (job, planning) => roadmap.reportOf?.(job, planning),
    takeStock: async (job, ended) =>
      job.phase === IDEA ? isAllToDo(ended.place.planning) : roadmap.takeStock(job, ended),
    open(site) {
      const { observe, assign, perform } = roadmap.open(site);
      return {
        observe: async () => ({ ...terms, phases: await observe() }),
        assign: async (job) =>
          job.phase === IDEA
            ? {
                command: 'new-project',
                args: ['--auto', FILES.idea],
                agent: 'pan-roadmapper',
                founds: true,
                planned: [],
                subject: 'docs: define the project',
              }
            : assign(job),
        perform,
      };
    },
  };
}

/** A roadmap that comes with its boxes ticked would pass for a success that no gate has seen. */
function isAllToDo(planning: Planning): boolean {
  const listed = attempt('roadmap', () => planning.roadmap()).value?.phases ?? [];
  return (
    listed.some(({ standing }) => standing === 'open') &&
    listed.every(({ standing, ticked }) => standing !== 'shipped' && !ticked)
  );
}
