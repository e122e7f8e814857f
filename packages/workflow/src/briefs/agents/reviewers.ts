import { padPhaseId, phaseDirectory } from '@pan/planning';
import type { Judge } from '../../review/assignments.ts';
import type { Briefing } from '../assignment.ts';

function briefing(judge: Judge, name: string): Briefing {
  return {
    async phase({ planning, phase, about }) {
      const { reviewFile, reviewScope, sectionsFor } = await import('../../review/index.ts');
      const pass = Number(/\d+/.exec(about ?? '')?.[0]) || undefined;
      const sections = await sectionsFor(planning, phase, await reviewScope(planning, phase), { judge, pass });
      const isAlone = judge === 'pan-reviewer' && !pass;
      const file = isAlone
        ? `${phaseDirectory(planning, phase)}/${padPhaseId(phase.id)}-${planning.documentName(name)}`
        : reviewFile(planning, phase, judge === 'pan-reviewer' ? `${name}-${pass}` : name);
      const task = pass
        ? 'You are one of several passes, which are tallied together: read no other report, and do not record yours. It goes to:'
        : 'The report goes to:';
      return { task, write: [file], sections };
    },
  };
}

export const reviewer = briefing('pan-reviewer', 'review');
export const hardener = briefing('pan-hardener', 'hardener');
export const metaReviewer = briefing('pan-meta-reviewer', 'meta');
