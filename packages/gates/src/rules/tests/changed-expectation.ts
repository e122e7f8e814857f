import { defineRule } from '../../integrity/rule.ts';
import { quote, theTest } from '../wording.ts';
import { lossesOf } from './losses.ts';

export const changedExpectation = defineRule({
  id: 'changed-expectation',
  summary: 'A test expects something else of the same code.',
  level: 'unplanned',
  fix: 'Restore the expectation. In a planned phase, a change of behaviour is declared under `changes_behaviour`.',
  async check(diff) {
    return (await lossesOf(diff))
      .filter(({ kind }) => kind === 'changed')
      .map((loss) => ({
        ...loss,
        message: `${theTest(loss.test)} expects something other than ${quote(loss.check ?? loss.before)}.`,
      }));
  },
});
