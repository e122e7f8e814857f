import { defineVerb, type Verb } from '../../verb.ts';
import { toEdit, toShow } from './open.ts';

const KEY = { key: { summary: 'A dotted key, such as workflow.verifier' } } as const;

const get = defineVerb({
  name: 'config-get',
  summary: "Show a setting's value, or its default",
  args: KEY,
  readOnly: true,
  async run({ key }, context) {
    const { planning, configValue } = await toShow(context);
    return configValue(planning.config(), key);
  },
  holds: (value) => value !== undefined,
  text: (value, { input }) =>
    typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? `${input.key} is not set.`),
});

const set = defineVerb({
  name: 'config-set',
  summary: 'Change a setting',
  args: { ...KEY, value: { summary: 'Text, a number, true or false' } },
  async run({ key, value }, context) {
    const { planning, setConfig } = await toEdit(context);
    return setConfig(planning, key, value);
  },
  text: ({ key, value }) => `${key} is ${JSON.stringify(value)}.`,
});

export const configVerbs: Verb[] = [get, set];
