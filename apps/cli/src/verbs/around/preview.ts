import type { Estimate } from '@pan/workflow/foresight';
import { defineVerb, type Verb } from '../../verb.ts';
import { PHASE } from '../gates/reporting.ts';
import { toEdit } from '../planning/open.ts';
import { listed, paragraphs } from '../text.ts';

const phase = defineVerb({
  name: 'preview phase',
  summary: "Show what a phase's plans will touch, what depends on that, and what it may cost",
  args: PHASE,
  readOnly: true,
  async run(input, context) {
    const { previewPhase } = await import('@pan/workflow/foresight');
    return previewPhase((await toEdit(context)).planning, input.phase);
  },
  async text({ cost, ...radius }) {
    const { formatForecast } = await import('@pan/workflow/cost');
    return paragraphs(
      `Phase ${radius.phase}, ${radius.name}, has ${radius.plans || 'no'} plan${radius.plans === 1 ? '' : 's'}.`,
      listed('Creates', radius.created),
      listed('Changes', radius.changed),
      listed('Deletes', radius.deleted),
      listed('Imported directly by', radius.direct_dependents),
      listed('And through those by', radius.indirect_dependents),
      listed('Tests that reach it', radius.tests),
      listed('No test imports', radius.untested),
      listed('Reach unknown, as PAN reads no imports there', radius.not_traced),
      listed('Means to break these tests', radius.changes_behaviour),
      ...Object.entries(radius.hazards).map(([hazard, files]) => listed(`Touches ${hazard}`, files)),
      cost.phase.ok
        ? `Cost: ${formatForecast(cost.phase)}. For a plan: ${formatForecast(cost.per_plan)}.`
        : `Cost: insufficient history. ${cost.phase.reason}`,
    );
  },
});

const phases = defineVerb({
  name: 'preview phases',
  summary: 'Show which phases wait for which, and which could run side by side',
  readOnly: true,
  async run(_, context) {
    const { phaseGraph } = await import('@pan/workflow/foresight');
    return phaseGraph((await toEdit(context)).planning);
  },
  text: ({ batches, cycles, blocked, unknown, overlaps, mermaid }) =>
    paragraphs(
      listed(
        'Still to do, in batches',
        batches.map((batch, at) => `${at + 1}. Phase ${batch.join(', ')}`),
      ),
      listed(
        'Waiting for each other',
        cycles.map((cycle) => cycle.join(', ')),
      ),
      listed('Cannot start', blocked),
      listed(
        'Not in the roadmap',
        unknown.map((one) => `${one.depends_on}, which ${one.phase} depends on`),
      ),
      listed(
        'In one batch, with files in common',
        overlaps.map((one) => `${one.phases.join(' and ')}: ${one.files.join(', ')}`),
      ),
      mermaid,
    ),
});

const milestone = defineVerb({
  name: 'preview milestone',
  summary: 'Estimate how long the open milestone will still take, from how long its phases took',
  readOnly: true,
  async run(_, context) {
    const { estimateMilestone } = await import('@pan/workflow/foresight');
    return estimateMilestone((await toEdit(context)).planning);
  },
  text: (eta) =>
    [
      `${eta.milestone ?? 'The roadmap'}: ${eta.completed_phases} complete, ${eta.remaining_phases} to go.`,
      `Working time, by the summaries: ${range(eta.working_minutes)}`,
      `Time on the clock, by git: ${range(eta.elapsed_minutes)}`,
    ].join('\n'),
});

function range(estimate: Estimate): string {
  if (!estimate) return 'no record to go by';
  const { samples, low, likely, high } = estimate;
  const basis = samples === 1 ? 'from a single phase' : `${span(low)} to ${span(high)}, from ${samples} phases`;
  return `about ${span(likely)} (${basis})`;
}

function span(minutes: number): string {
  if (minutes < 120) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} hours` : `${Math.round(minutes / (24 * 60))} days`;
}

export const previewVerbs: Verb[] = [phase, phases, milestone];
