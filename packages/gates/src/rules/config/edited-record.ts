import { defineRule } from '../../integrity/rule.ts';

const RECORD =
  /(^|\/)(junit[\w.-]*\.xml|TEST-[\w.$]+\.xml|test-results?\.(xml|json|tap)|lcov\.info|coverage(-summary|-final)?\.(xml|json))$/;
const SAMPLE = /(fixtures?_*|test[-_]?data|resources|recorded|examples?|samples?|tests?)\//;

export const editedRecord = defineRule({
  id: 'edited-record',
  summary: 'A test report or a coverage report is written into the project.',
  level: 'review',
  fix: 'Keep reports out of version control. The gate runs the tests itself and reads no record.',
  check: ({ files }) =>
    files.flatMap(({ after }) =>
      after && RECORD.test(after.path) && !SAMPLE.test(after.path)
        ? [{ message: 'This is the record of a test run, and the change writes it.', after: after.place(0) }]
        : [],
    ),
});
