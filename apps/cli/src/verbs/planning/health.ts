import type { Problem } from '@pan/planning';
import { PanError } from '@pan/store';
import { defineVerb, type Verb } from '../../verb.ts';
import { toEdit } from './open.ts';
import { changedText, checked, checkedText } from './output.ts';

const health = defineVerb({
  name: 'health',
  summary: 'Find planning files that cannot be read or that disagree',
  flags: { repair: { type: 'strings', value: 'CLASS', summary: 'Repair the problems with this code, or `all`' } },
  async run({ repair: classes = [] }, context) {
    const { planning, diagnose, isRepairable, REPAIRABLE, repair } = await toEdit(context);
    const unknown = classes.find((code) => code !== 'all' && !isRepairable(code));
    if (unknown !== undefined) {
      throw new PanError('usage', `PAN cannot repair "${unknown}".`, {
        fix: `Name one of ${REPAIRABLE.join(', ')}, or all.`,
      });
    }
    const changed: string[] = [];
    for (const code of REPAIRABLE)
      if (classes.includes(code) || classes.includes('all')) changed.push(...(await repair(planning, code)));

    const problems = diagnose(planning).map((problem): Problem & { repairable: boolean } =>
      isRepairable(problem.code)
        ? { ...problem, fix: `Run \`pan health --repair ${problem.code}\`.`, repairable: true }
        : { ...problem, repairable: false },
    );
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
  text: (result, { input }) =>
    [...(input.repair ? [changedText(result)] : []), checkedText({ ...result, reasons: result.errors })].join('\n'),
});

export const healthVerbs: Verb[] = [health, { ...health, name: 'validate health', summary: 'The same as `health`' }];
