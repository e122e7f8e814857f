import { defineRule } from '../../integrity/rule.ts';
import { quote, theTest } from '../wording.ts';
import { lossesOf } from './losses.ts';

export const loosenedExpectation = defineRule({
  id: 'loosened-expectation',
  summary: 'A matcher, a tolerance or an expected error becomes less exact.',
  level: 'unplanned',
  fix: 'Restore the exact check and make the code meet it.',
  async check(diff) {
    return (await lossesOf(diff))
      .filter(({ kind }) => kind === 'loosened')
      .map((loss) => ({
        ...loss,
        message: `${theTest(loss.test)} accepts more than it did with ${quote(loss.check ?? loss.before)}.`,
      }));
  },
});
