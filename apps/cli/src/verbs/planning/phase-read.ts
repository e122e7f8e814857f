import { basename } from 'node:path';
import { defineVerb, type Verb } from '../../verb.ts';
import { PHASE } from '../gates/reporting.ts';
import { toShow } from './open.ts';

const list = defineVerb({
  name: 'phases list',
  summary: 'List the folders under phases/, or their plans or summaries',
  flags: {
    type: { type: 'string', choices: ['plans', 'summaries'], summary: 'List these files instead of folders' },
    phase: { type: 'string', value: 'N', summary: 'Only this phase' },
    'include-archived': { type: 'boolean', summary: 'Also the phases of archived milestones' },
  },
  readOnly: true,
  async run({ type, phase, 'include-archived': includeArchived }, context) {
    const { planning, inventory } = await toShow(context);
    const names = inventory(planning, {
      kind: type && ({ plans: 'plan', summaries: 'summary' } as const)[type],
      phase,
      includeArchived,
    });
    return type ? { files: names, count: names.length } : { directories: names, count: names.length };
  },
  text: ({ files, directories }) => (files ?? directories).join('\n'),
});

const find = defineVerb({
  name: 'find-phase',
  summary: "Show a phase's folder, plans and summaries",
  args: PHASE,
  readOnly: true,
  async run({ phase }, context) {
    const { planning, padPhaseId } = await toShow(context);
    const { id = phase, name = null, directory, planFiles = [] } = planning.findPhase(phase) ?? {};
    return {
      found: directory !== undefined,
      directory: directory ?? null,
      phase_number: padPhaseId(id),
      phase_name: name,
      plans: planFiles.map(({ file }) => basename(file)),
      summaries: planFiles.flatMap(({ summary }) => (summary ? [basename(summary)] : [])),
    };
  },
  text: ({ directory, phase_number }) => directory ?? `Phase ${phase_number} has no folder.`,
});

const nextDecimal = defineVerb({
  name: 'phase next-decimal',
  summary: 'Show the number that a phase inserted after this one would get',
  args: PHASE,
  readOnly: true,
  async run({ phase }, context) {
    const { planning, decimalsUnder, padPhaseId } = await toShow(context);
    const { id } = planning.listing(phase);
    const { taken, next } = decimalsUnder(planning, id);
    return { found: true, base_phase: padPhaseId(id), next: padPhaseId(next), existing: taken.map(padPhaseId) };
  },
  text: ({ next }) => next,
});

const completeness = defineVerb({
  name: 'verify phase-completeness',
  summary: 'Check that every plan of a phase has a summary',
  args: PHASE,
  readOnly: true,
  async run({ phase }, context) {
    const { planning, completenessOf } = await toShow(context);
    return completenessOf(planning, phase);
  },
  holds: ({ complete }) => complete,
  text: ({ errors, warnings }) => [...errors, ...warnings].join('\n') || 'Every plan has a summary.',
});

const planIndex = defineVerb({
  name: 'phase-plan-index',
  summary: "List a phase's plans by wave",
  args: PHASE,
  readOnly: true,
  async run(input, context) {
    const { planning, indexPlans } = await toShow(context);
    return planning.remember(`plans of ${input.phase}`, () => indexPlans(planning, input.phase));
  },
  text: ({ waves, incomplete }) =>
    Object.entries(waves)
      .map(
        ([wave, ids]) =>
          `Wave ${wave}: ${ids.map((id) => (incomplete.includes(id) ? id : `${id} (built)`)).join(', ')}`,
      )
      .join('\n') || 'The phase has no plans.',
});

export const phaseReaders: Verb[] = [nextDecimal, list, find, planIndex, completeness];
