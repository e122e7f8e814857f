import type { Planning } from '@pan/planning';
import { defineVerb, type Verb } from '../../verb.ts';
import { toShow } from './open.ts';

function stateText(planning: Planning): string {
  const file = planning.file('state');
  return file ? planning.disk.read(file) : '';
}

const load = defineVerb({
  name: 'state',
  summary: 'Show the state file and the settings',
  readOnly: true,
  async run(_, context) {
    const { planning } = await toShow(context);
    const { raw: _raw, ...config } = planning.config();
    const { research, plan_check: plan_checker, verifier } = config.workflow;
    return {
      config: { ...config, research, plan_checker, verifier },
      state_raw: stateText(planning),
      state_exists: planning.file('state') !== undefined,
      roadmap_exists: planning.file('roadmap') !== undefined,
      config_exists: planning.file('config') !== undefined,
    };
  },
  text: ({ state_raw }) => state_raw.trimEnd() || 'There is no state file. `pan state update-progress` writes one.',
});

const get = defineVerb({
  name: 'state get',
  summary: 'Show one field of the state, or all of it',
  args: { field: { summary: 'A label, such as Status', arity: 'optional' } },
  readOnly: true,
  async run({ field }, context): Promise<Record<string, string>> {
    const { planning, labelFor } = await toShow(context);
    if (field === undefined) return { content: stateText(planning) };
    const { fields = [], file = planning.pathFor('state') } = planning.state() ?? {};
    return { [field]: labelFor(fields, field, file).value };
  },
  text: (result) => Object.values(result).join(''),
});

const snapshot = defineVerb({
  name: 'state snapshot',
  summary: 'Show position, decisions and blockers as data, with progress counted from the files',
  readOnly: true,
  async run(_, context) {
    const { planning, stateSnapshot } = await toShow(context);
    return planning.remember('snapshot', () => stateSnapshot(planning));
  },
});

export const stateReaders: Verb[] = [
  load,
  { ...load, name: 'state load', summary: 'The same as `state`' },
  get,
  snapshot,
  { ...snapshot, name: 'state json', summary: 'The same as `state snapshot`' },
  { ...snapshot, name: 'state-snapshot', summary: 'The same as `state snapshot`' },
];
