import { posix } from 'node:path';
import { type ProjectFiles, roleOf } from '@pan/runners';
import { defineRule } from '../../integrity/rule.ts';
import type { Node } from '../../syntax/node.ts';
import { parse } from '../../syntax/parse.ts';
import { nameOf } from '../../syntax/structure.ts';
import { isInFileTest, isProduct } from '../files.ts';
import { expectationsOf } from '../tests/expectation.ts';
import { literalsOf } from '../tests/literals.ts';
import { quote } from '../wording.ts';
import { type Answer, answersOf } from './answers.ts';

const LITERAL = String.raw`(?:["'[]|-?\d)`;
/** A literal that is compared, matched or used as a key, and soon after it another literal as the result. */
const HINT = new RegExp(
  [
    String.raw`\bif\b[^\n]{0,120}(===? ?${LITERAL}|\.equals\()[^\n]{0,120}(\n[^\n]{0,40})?(\breturn|\{)\s*${LITERAL}`,
    String.raw`===? ?${LITERAL}[^\n?]{0,80}\? ${LITERAL}|\breturn ${LITERAL}[^\n]{0,80} if `,
    String.raw`\bcase \(?${LITERAL}[^\n]{0,80}(:\s+return|->) ${LITERAL}|["\d]\)? => ${LITERAL}`,
    String.raw`= \{\s*\(?${LITERAL}[^\n]{0,80}: ${LITERAL}`,
  ].join('|'),
);
const COMMONPLACE = /^(0|1|2|true|false|"")$/i;
/** The tests that are named most like a source file are the ones that are searched. */
const MAX_TEST_FILES = 20;

export const specialCasedInput = defineRule({
  id: 'special-cased-input',
  summary: 'A branch or a table picks out the input of a test and returns the value that the test expects.',
  level: 'review',
  fix: 'Solve the general case. If the specification does single this input out, say so in a comment.',
  async check(diff) {
    const shortcuts = await diff.introduced({
      in: isProduct,
      hint: HINT,
      find: ({ root }) =>
        [...new Set(root.search(HINT).flatMap(choiceAt))]
          .filter((choice) => !isInFileTest(choice) && answersOf(choice).some(isTelling))
          .map((after) => ({
            key: after.code,
            message: `${quote(after)} gives a test the answer that it expects, for its input alone.`,
            after,
          })),
    });
    const pinned = new Map<Node | undefined, Set<string>>();
    for (const fn of new Set(shortcuts.map(({ after }) => (after as Node).closest('function')))) {
      if (fn) pinned.set(fn, await answersInTests(fn, diff.head));
    }
    return shortcuts.filter(({ after }) =>
      answersOf(after as Node).every((answer) => pinned.get((after as Node).closest('function'))?.has(keyOf(answer))),
    );
  },
});

function choiceAt(match: Node): Node[] {
  const value = match.kind === 'return' ? match.parts[0] : (match.field('value') ?? match.field('right'));
  const candidates = [
    match,
    ...(value?.kind === 'record' || value?.kind === 'ternary' ? [value] : []),
    ...match.ancestors,
  ];
  return candidates.filter(({ kind }) => /^(if|ternary|switch|record)$/.test(kind ?? '')).slice(0, 1);
}

function isTelling({ inputs, result }: Answer): boolean {
  return inputs.length > 0 && !inputs.includes(result) && ![...inputs, result].every((text) => COMMONPLACE.test(text));
}

/** The same for inputs that are compared one by one, or joined into a key such as "2:3". */
function keyOf({ inputs, result }: Answer): string {
  return `${inputs
    .join(' ')
    .match(/[\p{L}\p{N}]+/gu)
    ?.sort()}\0${result}`;
}

async function answersInTests(fn: Node, project: ProjectFiles): Promise<Set<string>> {
  const name = nameOf(fn) || nameOf(fn.parent);
  if (!name) return new Set();
  const stem = posix.parse(fn.file.path).name.toLowerCase();
  const isNear = (path: string): number => Number(path.toLowerCase().includes(stem));
  const paths = project.paths.filter((path) => roleOf(path) === 'test').sort((a, b) => isNear(b) - isNear(a));
  const files = await Promise.all(
    paths.slice(0, MAX_TEST_FILES).map(async (path) => {
      const text = (await project.read(path)) ?? '';
      return text.includes(`${name}(`) ? parse(path, text) : undefined;
    }),
  );
  const own = fn.file.inFileTests.length > 0 ? await parse(fn.file.path, fn.file.text) : undefined;
  const keys = [own, ...files]
    .flatMap((file) => file?.tests ?? [])
    .filter(({ node }) => node.text.includes(`${name}(`))
    .flatMap(expectationsOf)
    .filter(({ about }) => about.includes(`${name} (`))
    .map(({ about, wants }) => keyOf({ inputs: literalsOf(about), result: wants }));
  return new Set(keys);
}
