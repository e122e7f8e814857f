import { watchRuns } from '../../progress.ts';
import { defineVerb } from '../../verb.ts';
import { BASE, isOk, REPORT_FLAGS, reportText } from './reporting.ts';

export const check = defineVerb({
  name: 'check',
  summary: 'Judge the change in any git repository: is the green real',
  flags: { ...BASE, mutate: { type: 'boolean', summary: 'Also try mutants of the changed lines' }, ...REPORT_FLAGS },
  readOnly: true,
  async run({ base, accept, mutate }, context) {
    const { checkChange } = await import('@pan/workflow');
    return checkChange({
      cwd: context.cwd,
      planningDir: context.planningDir,
      base,
      accept,
      mutate,
      ...watchRuns(context),
    });
  },
  holds: isOk,
  text: reportText,
});
