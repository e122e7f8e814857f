import { defineRule } from '../../integrity/rule.ts';
import { firstOfEach } from './first-of-each.ts';
import { newMarks, reportMarks } from './new-marks.ts';

export const focusedTest = defineRule({
  id: 'focused-test',
  summary: 'A focus mark keeps the other tests from running.',
  level: 'always',
  fix: 'Take the focus mark off, so that all tests run.',
  async check(diff) {
    const marks = (await newMarks(diff)).filter(({ mark }) => mark.kind === 'focus');
    const oncePerMark = firstOfEach(marks, ({ mark }) => mark.node);
    return reportMarks(oncePerMark, () => 'is focused, so the tests around it do not run');
  },
});
