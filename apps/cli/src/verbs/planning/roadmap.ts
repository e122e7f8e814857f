import { defineVerb, type Verb } from '../../verb.ts';
import { PHASE } from '../gates/reporting.ts';
import { columns } from '../text.ts';
import { toEdit, toShow } from './open.ts';
import { changedText } from './output.ts';

const analyze = defineVerb({
  name: 'roadmap analyze',
  summary: "List the open milestone's phases with what is on disk for each",
  readOnly: true,
  async run(_, context) {
    const { planning, analyzeRoadmap } = await toShow(context);
    return planning.remember('analysis', () => analyzeRoadmap(planning));
  },
  text: ({ phases, shipped, backlog, progress_percent }) =>
    [
      columns(
        phases.map((phase) => [
          phase.roadmap_complete ? '[x]' : '[ ]',
          phase.number,
          phase.name,
          phase.plan_count > 0 ? `${phase.summary_count}/${phase.plan_count} plans built` : '',
        ]),
      ) || 'No phase is open.',
      `${progress_percent}% of the open milestone; ${shipped.length} shipped, ${backlog.length} in the backlog.`,
    ].join('\n'),
});

const getPhase = defineVerb({
  name: 'roadmap get-phase',
  summary: "Show a phase's goal, success criteria and section",
  args: PHASE,
  readOnly: true,
  async run({ phase }, context) {
    const { planning } = await toShow(context);
    const { entry, number = phase, name = null } = planning.findPhase(phase) ?? {};
    return {
      found: entry !== undefined,
      phase_number: number,
      phase_name: name,
      goal: entry?.goal ?? null,
      success_criteria: entry?.criteria ?? [],
      requirements: entry?.requirements ?? [],
      section: entry?.section ?? null,
    };
  },
  text: ({ section, phase_number }) => section ?? `The roadmap has no phase ${phase_number}.`,
});

const slice = defineVerb({
  name: 'roadmap slice',
  summary: 'Show what an agent needs of the roadmap and the requirements for one phase',
  args: PHASE,
  readOnly: true,
  async run(input, context) {
    const { planning, roadmapSlice } = await toShow(context);
    const phase = planning.listing(input.phase);
    return { phase_number: phase.number, phase_name: phase.name, slice: roadmapSlice(planning, phase) };
  },
  text: (result) => result.slice,
});

const updatePlanProgress = defineVerb({
  name: 'roadmap update-plan-progress',
  summary: "Write into the roadmap how many of a phase's plans are built",
  args: PHASE,
  async run({ phase }, context) {
    const { planning, updatePlanProgress } = await toEdit(context);
    return updatePlanProgress(planning, phase);
  },
  text: changedText,
});

export const roadmapVerbs: Verb[] = [analyze, getPhase, slice, updatePlanProgress];
