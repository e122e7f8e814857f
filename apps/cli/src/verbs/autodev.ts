import type { AutodevResult, Preview, Replay } from '@pan/autodev';
import { defineVerb } from '../verb.ts';
import { LOOP_FLAGS, loopOptions } from './loop/options.ts';

export const autodevRun = defineVerb({
  name: 'autodev run',
  summary: 'Take the open phases from plan to complete, unattended, on a branch',
  flags: {
    ...LOOP_FLAGS,
    until: { type: 'string', value: 'N', summary: 'Stop once this phase is complete' },
    'dry-run': { type: 'boolean', summary: 'Say what would be done, and do nothing' },
    parallel: { type: 'number', value: 'N', summary: 'How many plans may be built side by side (default 4)' },
    'max-rounds': {
      type: 'number',
      value: 'N',
      summary: 'Stop once the gate, or CI, has refused one phase this often (default 3)',
    },
    ci: { type: 'boolean', summary: "Push the branch, open a draft pull request, and wait for each phase's checks" },
  },
  personOnly: true,
  async run(input, context): Promise<AutodevResult | Preview> {
    const [{ previewAutodev, runAutodev }, { openProject }] = await Promise.all([
      import('@pan/autodev'),
      import('@pan/workflow'),
    ]);
    const { until, parallel, ci, 'max-rounds': maxRounds } = input;
    const project = await openProject(context);
    const options = { ...(await loopOptions(input, context, project)), until, parallel, ci, maxRounds };
    return (input['dry-run'] ? previewAutodev : runAutodev)(project, options);
  },
  holds: (result) => 'dry_run' in result || result.stop_reason === 'complete',
  async text(result, { color }) {
    const { previewText, resultText } = await import('./loop/words.ts');
    return 'dry_run' in result ? previewText(result) : resultText(result, color);
  },
});

export const autodevReplay = defineVerb({
  name: 'autodev replay',
  summary: "Make a run's decisions again from its blackbox, and say whether they are the same",
  args: { run: { summary: 'The id of a run. By default, the latest', arity: 'optional' } },
  readOnly: true,
  async run({ run }, { cwd, planningDir }): Promise<Replay> {
    const [{ readRun, replayRun }, { Planning }] = await Promise.all([import('@pan/autodev'), import('@pan/planning')]);
    const { EXPERIMENT, nextForExperiment } = await import('@pan/learning');
    const recorded = await readRun(Planning.open(cwd, { planningDir }).dir, run);
    return replayRun(recorded, { [EXPERIMENT]: nextForExperiment });
  },
  holds: ({ ok }) => ok,
  async text({ ok, run, decisions, damaged }) {
    const { decisionText } = await import('./loop/words.ts');
    const lines = decisions.map(({ at, recorded, replayed, same }) => {
      const now = same ? '' : `   differs: the replay says ${decisionText(replayed)}`;
      return `${at.slice(11, 19)}  ${decisionText(recorded)}${now}`;
    });
    const differing = decisions.filter(({ same }) => !same).length;
    const lost = damaged.length > 0 ? ` These lines cannot be read: ${damaged.join(', ')}.` : '';
    const verdict = ok
      ? `All ${decisions.length} decisions are the same.`
      : `${differing} of ${decisions.length} decisions differ.`;
    return [...lines, '', `Run ${run}: ${verdict}${lost}`].join('\n');
  },
});
