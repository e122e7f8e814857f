import { placeOf } from '@pan/page/words';
import { lintResearch, newPhaseFile, type Problem, padPhaseId, today } from '@pan/planning';
import { checkDocument } from '../../documents/check.ts';
import { openFindings } from '../../findings/section.ts';
import type { Briefing, Section } from '../assignment.ts';
import { quickSubject } from '../quick.ts';
import { decisions, files, list, notes, slice, standards } from '../sections.ts';
import { properties, reportedIssues } from './planner.ts';

export const planChecker: Briefing = {
  async phase({ planning, phase, plans }) {
    const { research } = phase.notes;
    const claims = research ? lintResearch({ file: research, text: planning.disk.read(research) }, today()) : [];
    return {
      task: 'Judge the plans that have no summary yet. The report goes to:',
      write: [newPhaseFile(planning, phase, padPhaseId(phase.id), 'plan-check')],
      sections: [
        slice(planning, phase),
        ...decisions(planning, phase),
        ...notes(planning, phase, 'design', 'research', 'validation'),
        ...standards(planning),
        properties(planning, phase),
        reportedIssues(planning, phase),
        list(
          'Plans that are built',
          plans.filter(({ summary }) => summary).map(({ id, plan }) => `${id}: ${plan.value?.objective ?? ''}`),
        ),
        ...files(planning, ...plans.filter(({ summary }) => !summary).map(({ plan }) => plan.file)),
        problems('Research claims that are unsourced, undated or stale', claims),
        problems('What code has found in the plans', checkDocument(planning, 'plan', { phase: phase.id })),
        await openFindings(planning, phase, 'pan-plan-checker'),
      ],
    };
  },
  project(scene) {
    const { planning, quick } = quickSubject(scene);
    return {
      task: 'Judge the plan against the work in the message that started you. Return your report in place of writing and recording it.',
      sections: [...files(planning, quick.plan), ...standards(planning)],
    };
  },
};

function problems(title: string, found: readonly Problem[]): Section {
  return list(
    title,
    found.map((problem) => `${placeOf(problem)}: ${problem.message}`),
  );
}
