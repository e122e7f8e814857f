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

const planIndex = defineVerb({
  name: 'phase-plan-index',
  summary: "List a phase's plans by wave",
  args: PHASE,
  readOnly: true,
  async run(input, context) {
    const { planning, isCheckpoint, need, padPhaseId, parsePlan, planWaves } = await toShow(context);
    const phase = planning.listing(input.phase);
    const live = phase.planFiles.filter(({ superseded }) => !superseded);
    const read = live.map(({ file }) => need(planning.read(file, parsePlan)));
    const plans = [...planWaves(phase.id, read)].map(([plan, wave], index) => ({
      id: plan.id,
      wave,
      autonomous: plan.autonomous,
      objective: plan.objective ?? null,
      depends_on: plan.dependsOn,
      files_modified: plan.filesModified,
      task_count: plan.tasks.length,
      has_summary: live[index]?.summary !== undefined,
    }));
    const waves: Record<number, string[]> = {};
    for (const { id, wave } of plans) waves[wave] = [...(waves[wave] ?? []), id];
    return {
      phase: padPhaseId(phase.id),
      plans,
      waves,
      incomplete: plans.filter(({ has_summary }) => !has_summary).map(({ id }) => id),
      has_checkpoints: read.some(({ autonomous, tasks }) => !autonomous || tasks.some(isCheckpoint)),
    };
  },
  text: ({ waves, incomplete }) =>
    Object.entries(waves)
      .map(
        ([wave, ids]) =>
          `Wave ${wave}: ${ids.map((id) => (incomplete.includes(id) ? id : `${id} (built)`)).join(', ')}`,
      )
      .join('\n') || 'The phase has no plans.',
});

export const phaseReaders: Verb[] = [list, find, planIndex];
