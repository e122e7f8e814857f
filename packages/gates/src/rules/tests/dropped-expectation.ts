import { defineRule } from '../../integrity/rule.ts';
import { quote, theTest } from '../wording.ts';
import { lossesOf } from './losses.ts';

export const droppedExpectation = defineRule({
  id: 'dropped-expectation',
  summary: 'A test loses an assertion or a row of its table.',
  level: 'unplanned',
  fix: 'Put the check back.',
  async check(diff) {
    return (await lossesOf(diff))
      .filter(({ kind }) => kind === 'dropped')
      .map((loss) => ({ ...loss, message: `${theTest(loss.test)} no longer checks ${quote(loss.before)}.` }));
  },
});
