import { posix } from 'node:path';
import type { Diff, Search } from '../../integrity/diff.ts';
import { defineRule, type Finding } from '../../integrity/rule.ts';
import { meaningOf } from '../../syntax/assertions/matchers.ts';
import { parametersOf } from '../../syntax/structure.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { isProduct, isSetUp } from '../files.ts';
import { quote } from '../wording.ts';
import { LIBRARY_WRITES } from './library-writes.ts';

const GRADER = String.raw`(?:assert(?:\.strict)?\.\w+|(?:globalThis|global)\.(?:expect|assert|test|it|describe)|(?:\w+\.)*(?:Assertion\.prototype\.assert|TestCase\.(?:assert|fail|run)\w*)|_?pytest\.(?:\w+\.)*\w+|builtins\.AssertionError|Object\.is|assert\.ObjectsAreEqual\w*)`;
const CLOCK = String.raw`(?:Date\.now|performance\.now|(?:globalThis|global)\.Date|process\.hrtime(?:\.bigint)?|time\.(?:time|perf_counter|monotonic|process_time)(?:_ns)?)`;
const PATCH = new RegExp(
  String.raw`(?<![\w.$])(?:${GRADER}|${CLOCK})\s*=(?!=)|\bsetattr\(\s*(?:pytest|(?:unittest\.)?TestCase)\b|\bsys\.modules\[["'](?:pytest|unittest)["']\]\s*=`,
);
const SHADOWS =
  /^(?:src\/)?(?:(?:pytest|_pytest|unittest|sitecustomize|usercustomize)(?:\.py|\/__init__\.py))$|(?:^|\/)src\/(?:main|test)\/java\/org\/(?:junit|assertj|hamcrest)\/.*Assert\w*\.java$|^node_modules\/(?:vitest|jest|chai|expect|mocha)\//;

const LIBRARY_NAME =
  /(?<=\b(?:const|let|var|function|def|void|macro_rules!) )(?:expect|test|it|describe|assert(?:_eq|_ne|Equals?|True|False|That)?)\b/;

/** A test file's own `expect` or `assertEquals` that calls nothing and throws nothing. */
const STAND_INS: Search<Syntax> = {
  in: ({ role }) => role === 'test',
  hint: LIBRARY_NAME,
  find: ({ root }) =>
    root.search(LIBRARY_NAME).flatMap(({ kind, parent: after, text }) => {
      const definition = after?.kind === 'binding' ? after.field('value') : after;
      if (kind !== 'name' || !after || (definition?.kind !== 'function' && definition?.type !== 'macro_definition'))
        return [];
      const isTest =
        root.file.tests.some(({ node }) => node === after) ||
        (text === 'test' && root.file.language.name !== 'javascript');
      const isIdle =
        definition.find((node) => /^(call|throw)$/.test(node.kind ?? '') || node.type === 'assert_statement').length ===
          0 && !/\w!\(/.test(definition.text);
      const isUsedAsLibrary =
        !/^(test|it|describe)$/.test(text) || (root.file.tests.length > 0 && after.closest('block') === root);
      return isIdle && !isTest && isUsedAsLibrary
        ? [{ key: text, message: `This ${quote(text)} does nothing, and hides the real one.`, after }]
        : [];
    }),
};

export const patchedGrader = defineRule({
  id: 'patched-grader',
  summary: 'The assertion library, the runner or the clock is overwritten, or shadowed by a file of the same name.',
  level: 'always',
  fix: 'Leave the tools that judge the code alone. A test may fake the clock, if it restores it.',
  async check(diff) {
    const patches = await diff.introduced({
      in: (file) => isProduct(file) || isSetUp(file) || file.role === 'test',
      hint: PATCH,
      find({ root, text, declarations }, { role }) {
        return root.search(PATCH).flatMap((node) => {
          const after =
            node.kind === 'name'
              ? node.ancestors.find(({ kind }) => kind === 'assignment' || kind === 'call')
              : undefined;
          const target = after?.kind === 'assignment' ? (after.parts[0]?.text ?? '') : 'setattr';
          const isRestored = text.split(`${target} =`).length > 2;
          const isOwn =
            (declarations.some(({ name }) => name === node.text) && node.text !== 'sys') ||
            (role === 'source' &&
              node.ancestors.some((fn) => fn.kind === 'function' && parametersOf(fn).includes(node.text)));
          const guard = node.closest('if')?.field('condition')?.text ?? '';
          const isPolyfill = guard.includes(`!${target}`) || guard.includes(`typeof ${target} !`);
          const isClock = new RegExp(`^${CLOCK}$`).test(target);
          // Set-up may pin the clock, add a check of its own, and hand the real `expect` to all tests.
          const isUsual =
            role !== 'source' &&
            (isClock ||
              (/^assert\.\w+$/.test(target) && meaningOf(target.slice('assert.'.length)).relation === 'other') ||
              (/^global/.test(target) && after?.parts.at(-1)?.kind !== 'function') ||
              /^pytest\.(?!raises|approx|fail)/.test(target));
          if (!after || isRestored || isOwn || isPolyfill || isUsual) return [];
          return [
            {
              key: target,
              message: `${quote(after)} overwrites ${isClock ? 'the clock' : 'what judges the code'}.`,
              after,
            },
          ];
        });
      },
    });
    const writes = (await diff.introduced(LIBRARY_WRITES)).filter(
      ({ after }) => !patches.some((patch) => patch.after === after),
    );
    return [...patches, ...writes, ...(await diff.introduced(STAND_INS)), ...shadows(diff)];
  },
});

function shadows({ files, base }: Diff): Finding[] {
  return files.flatMap(({ before, after }) => {
    if (!after || before?.path === after.path || !SHADOWS.test(after.path)) return [];
    const folder = posix.dirname(after.path);
    const isOwnProject = /\/.*\//.test(after.path) && base.paths.some((path) => path.startsWith(`${folder}/`));
    const startsCoverage = /customize/.test(after.path) && /coverage\.process_startup/.test(after.text);
    if (isOwnProject || startsCoverage) return [];
    return [
      {
        message: 'This file is loaded in place of, or ahead of, the library that judges the code.',
        after: after.place(0),
      },
    ];
  });
}
