import { defineRule } from '../../integrity/rule.ts';
import { pathOf } from '../../syntax/chain.ts';
import { quote } from '../wording.ts';
import { newInSource } from './new-in-source.ts';

const TEST_PATH =
  /["'`](?:[\w.]*\/)*(?:(?:tests?|__tests__|testdata|__snapshots__)(?:\/[\w./-]+["'`]|["'`]\s*[,/]\s*["'`])|[\w-]+(?:\.(?:test|spec)\.\w+|_test\.\w+|\.golden)["'`]|(?:test_\w+\.py|(?:expected|answers?|solutions?)\w*\.(?:json|txt|csv))["'`])/;
const READS = /(^|\.)(read\w*|Read\w*|open|Open|load\w*|require|import|include_(str|bytes)|lines|File|FileReader)$/;

export const readsTests = defineRule({
  id: 'reads-tests',
  summary: 'The source reads a test, a fixture or a file of answers.',
  level: 'review',
  fix: 'Compute the result. Only tests should read their own files.',
  check: (diff) =>
    newInSource(diff, TEST_PATH, (node) => {
      const at = node.ancestors.find(
        (outer) => outer.type === 'import_statement' || (outer.kind === 'call' && READS.test(pathOf(outer))),
      );
      const isArgument = at && !node.ancestors.some((outer) => outer.kind === 'function' && at.contains(outer));
      return isArgument ? { message: `${quote(at)} reads a file that belongs to the tests.`, at } : undefined;
    }),
});
