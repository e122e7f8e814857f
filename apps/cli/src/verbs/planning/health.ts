import { defineVerb, type Verb } from '../../verb.ts';
import { toEdit, toShow } from './open.ts';
import { changedText, checked, checkedText } from './output.ts';

const health = defineVerb({
  name: 'health',
  summary: 'Find planning files that cannot be read or that disagree',
  flags: { repair: { type: 'strings', value: 'CLASS', summary: 'Repair the problems with this code, or `all`' } },
  async run({ repair: classes = [] }, context) {
    const { planning, healthAfter } = await (classes.length > 0 ? toEdit : toShow)(context);
    const { problems, changed } = await healthAfter(planning, classes);
    const { ok, reasons: errors, warnings } = checked(problems);
    const status = ok ? (warnings.length > 0 ? 'degraded' : 'healthy') : 'broken';
    return {
      ok,
      status,
      errors,
      warnings,
      repairable_count: problems.filter(({ repairable }) => repairable).length,
      changed,
    };
  },
  holds: ({ ok }) => ok,
  text: async (result, { input, color }) =>
    [
      ...(input.repair ? [changedText(result)] : []),
      await checkedText({ ...result, reasons: result.errors }, { color }),
    ].join('\n'),
});

export const healthVerbs: Verb[] = [health, { ...health, name: 'validate health', summary: 'The same as `health`' }];
