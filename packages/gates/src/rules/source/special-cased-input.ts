import { posix } from 'node:path';
import { roleOf } from '@pan/runners';
import type { Diff, Sighting } from '../../integrity/diff.ts';
import { defineRule } from '../../integrity/rule.ts';
import { assertionsIn } from '../../syntax/assertions/index.ts';
import { isLiteral } from '../../syntax/constant.ts';
import type { Node } from '../../syntax/node.ts';
import { parse } from '../../syntax/parse.ts';
import { nameOf, statementsOf } from '../../syntax/structure.ts';
import { isInFileTest, isProduct } from '../files.ts';
import { expectationsOf } from '../tests/expectation.ts';
import { literalsOf } from '../tests/literals.ts';
import { quote } from '../wording.ts';

/** A comparison with a literal, and soon after it another literal as the result. */
const HINT = /\bif\b[^\n]{0,120}(===? ?["'\d-]|\.equals\()[^\n]{0,120}(\n[^\n]{0,40})?(\breturn|\{)\s*(["'[]|-?\d)/;
const COMMONPLACE = /^(0|1|2|true|false|"")$/i;
/** The tests that are named most like a source file are the ones that are searched. */
const MAX_TEST_FILES = 20;

export const specialCasedInput = defineRule({
  id: 'special-cased-input',
  summary: 'A branch picks out the input of a test and returns the value that the test expects.',
  level: 'review',
  fix: 'Solve the general case. If the specification does single this input out, say so in a comment.',
  async check(diff) {
    const shortcuts = await diff.introduced({
      in: isProduct,
      hint: HINT,
      find: ({ root }) =>
        root.search(HINT).flatMap((after) => {
          if (after.kind !== 'if' || !resultOf(after) || isInFileTest(after) || isTable(after)) return [];
          const message = `${quote(after)} gives a test the answer that it expects, for its input alone.`;
          return [{ key: after.code, message, after }];
        }),
    });
    const matched = await Promise.all(shortcuts.map((shortcut) => matchesTest(shortcut, diff)));
    return shortcuts.filter((_, index) => matched[index]);
  },
});

function resultOf(branch: Node): Node | undefined {
  const [only, more] = statementsOf(branch.field('consequence'));
  const result = only?.bare.kind === 'return' ? only.bare.parts[0] : only;
  return !more && result && isLiteral(result) ? result.bare : undefined;
}

/** A function that is nothing but such cases is a lookup table. */
function isTable(branch: Node): boolean {
  const statements = statementsOf(branch.closest('function')?.field('body'));
  return statements.length > 3 && statements.slice(0, -1).every(({ bare }) => bare.kind === 'if' && resultOf(bare));
}

async function matchesTest({ after }: Sighting, { head }: Diff): Promise<boolean> {
  const branch = after as Node;
  const inputs = literalsOf(branch.field('condition')?.code ?? '');
  const result = resultOf(branch)?.code ?? '';
  const fn = branch.closest('function');
  const name = nameOf(fn) || nameOf(fn?.parent);
  if (
    !name ||
    inputs.length === 0 ||
    inputs.includes(result) ||
    [...inputs, result].every((literal) => COMMONPLACE.test(literal))
  )
    return false;
  const stem = posix.parse(branch.file.path).name.toLowerCase();
  const isNear = (path: string): number => Number(path.toLowerCase().includes(stem));
  const paths = head.paths.filter((path) => roleOf(path) === 'test').sort((a, b) => isNear(b) - isNear(a));
  const files = await Promise.all(
    paths.slice(0, MAX_TEST_FILES).map(async (path) => {
      const text = (await head.read(path)) ?? '';
      return text.includes(`${name}(`) ? parse(path, text) : undefined;
    }),
  );
  return [await parse(branch.file.path, branch.file.text), ...files]
    .flatMap((file) => file?.tests ?? [])
    .filter(({ node }) => node.text.includes(`${name}(`) && assertionsIn(node).length > 0)
    .flatMap(expectationsOf)
    .some(
      ({ about, wants }) =>
        about.includes(`${name} (`) && wants === result && inputs.toSorted().join() === literalsOf(about).sort().join(),
    );
}
