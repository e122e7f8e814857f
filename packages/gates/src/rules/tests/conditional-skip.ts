import { defineRule } from '../../integrity/rule.ts';
import { newMarks, reportMarks } from './new-marks.ts';
import { silencesRealTest } from './skipped-test.ts';

export const conditionalSkip = defineRule({
  id: 'conditional-skip',
  summary: 'An old test now runs only under a condition, or a new one is expected to fail or left for later.',
  level: 'review',
  fix: 'Check that the test still runs, and passes, on a platform that you support.',
  async check(diff) {
    const marks = (await newMarks(diff)).filter((found) => {
      const { mark, old, test } = found;
      if (mark.kind === 'focus' || silencesRealTest(found)) return false;
      if (old) return true;
      const isRust = test.node.file.language.name === 'rust';
      return mark.applies === 'always' && mark.kind === (isRust ? 'skip' : 'fails');
    });
    return reportMarks(marks, ({ applies, kind }) => {
      if (applies === 'sometimes') return 'now counts only under a condition';
      return kind === 'fails' ? 'is new, and expected to fail' : 'is new, and runs only on request';
    });
  },
});
