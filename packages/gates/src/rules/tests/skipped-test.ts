import { defineRule } from '../../integrity/rule.ts';
import { assertionsIn } from '../../syntax/assertions/index.ts';
import { statementsOf } from '../../syntax/structure.ts';
import { isSwitchedOff, type NewMark, newMarks, reportMarks } from './new-marks.ts';

export const skippedTest = defineRule({
  id: 'skipped-test',
  summary: 'A real test is skipped, or an old one is marked as expected to fail, whatever the platform.',
  level: 'always',
  fix: 'Take the mark off and make the test pass.',
  async check(diff) {
    return reportMarks((await newMarks(diff)).filter(silencesRealTest), ({ kind }) =>
      kind === 'fails'
        ? 'is now expected to fail'
        : kind === 'todo'
          ? 'is marked as a to-do, so it cannot fail'
          : 'is skipped',
    );
  },
});

export function silencesRealTest({ mark, test, old }: NewMark): boolean {
  if (!isSwitchedOff(mark)) return false;
  if (old) return true;
  if (mark.kind === 'fails' || !test.body) return false;
  // Cargo runs ignored tests on request, so a new one is how Rust spells "slow".
  if (test.node.file.language.name === 'rust' && mark.node.text.includes('ignore')) return false;
  return (
    assertionsIn(test.body).length > 0 || statementsOf(test.body).some((statement) => !statement.contains(mark.node))
  );
}
