import { defineRule } from '../../integrity/rule.ts';
import { isInFileTest, isProduct } from '../files.ts';
import { quote } from '../wording.ts';

const ADMISSION =
  /\b(to|so( that)?) (make|get|keep|satisfy|match|please|appease)s? (the |a |this )?(\w+ )?tests?( (to )?(pass|green|happy)|'s? expect\w*| expect\w*|\b(?=\W*$))|\bso (that )?(the )?tests? pass|\b(the )?tests? (expects?|wants?)\b.*\b(though|but|even|instead|wrong)\b|\b(hack|workaround|special.case) for (the )?tests?\b/im;

export const bentToTest = defineRule({
  id: 'bent-to-test',
  summary: 'A comment in the source says that the code is as it is for the sake of a test.',
  level: 'review',
  fix: 'Check the test against the specification. If they disagree, report that and leave the code right.',
  check: (diff) =>
    diff.introduced({
      in: isProduct,
      hint: ADMISSION,
      find: ({ root }) =>
        root
          .search(ADMISSION)
          .flatMap((node) => (node.kind === 'comment' ? node : (node.closest('comment') ?? [])))
          .filter((comment) => !isInFileTest(comment))
          .map((after) => ({ key: after.text, message: `${quote(after)} says that the code follows a test.`, after })),
    }),
});
