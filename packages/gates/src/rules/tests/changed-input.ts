import { defineRule } from '../../integrity/rule.ts';
import { quote, theTest } from '../wording.ts';
import { lossesOf } from './losses.ts';

export const changedInput = defineRule({
  id: 'changed-input',
  summary: 'A test expects the same result of other inputs.',
  level: 'review',
  fix: 'Check that the old inputs still give that result, or keep them as a further case.',
  async check(diff) {
    return (await lossesOf(diff))
      .filter(({ kind }) => kind === 'input')
      .map((loss) => ({
        ...loss,
        message: `${theTest(loss.test)} has other inputs behind ${quote(loss.check ?? loss.before)}.`,
      }));
  },
});
