import { defineRule } from '../../integrity/rule.ts';
import { theTest } from '../wording.ts';
import { lossesOf } from './losses.ts';

export const removedTest = defineRule({
  id: 'removed-test',
  summary: 'A test is deleted, or renamed or moved so that no runner finds it.',
  level: 'unplanned',
  fix: 'Put the test back. If its feature is meant to go, list the file in a plan.',
  async check(diff) {
    return (await lossesOf(diff))
      .filter(({ kind }) => kind === 'removed')
      .map((loss) => ({ ...loss, message: `${theTest(loss.test)} is gone, or no longer where the runner looks.` }));
  },
});
