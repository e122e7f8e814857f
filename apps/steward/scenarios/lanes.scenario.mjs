import { hash } from 'node:crypto';
import { defineRehearsal, testing, writing } from './rehearsal.mjs';

const EXCERPT_TEST = `import { expect, test } from 'vitest';
import { compareLines, linesOf, locate } from '../../src/excerpt.ts';

const numbered = (texts) => texts.map((text, index) => ({ change: 'same', line: index + 1, text }));
const steps = Array.from({ length: 20 }, (_, index) => \`step(\${index});\`);
const source = ['// About carts.', "test('long', () => {", ...steps, '});', '// The end.'];
const tree = { read: async () => source.join('\\n') };
const file = 'cart.test.js';

test('an excerpt starts three lines before the first difference, and has twelve', () => {
  const shown = compareLines(numbered(steps), numbered(steps.map((text) => \` \${text.replace('(5)', '(50)')}\`)));
  expect(shown.map(({ line }) => line)).toEqual([3, 4, 5, 6, 6, 7, 8, 9, 10, 11, 12, 13]);
  expect(shown.slice(2, 6).map(({ change }) => change)).toEqual(['same', 'removed', 'added', 'same']);
});

test('a test is located by its name, with its first twelve lines', async () => {
  const whole = numbered(source).slice(1, -1);
  expect(await linesOf(tree, { file, titles: ['long'] })).toEqual(whole);
  expect(await locate(tree, { file, titles: ['long'] })).toEqual({
    file,
    line: 2,
    test: 'cart.test.js::long',
    excerpt: whole.slice(0, 12),
  });
});

test('a test that is not there keeps its line, and has no excerpt', async () => {
  expect(await locate(tree, { file, titles: ['gone'], line: 90 })).toEqual({ file, line: 90, test: 'cart.test.js::gone' });
});
`;

export const mutants = defineRehearsal({
  lane: 'mutants',
  flags: ['--only', 'packages/gates/src/excerpt.ts', ...testing('packages/gates/test/check/renames')],
  shell: writing('packages/gates/test/check/renames-excerpt.test.ts', EXCERPT_TEST),
  changes: ['packages/gates/test/check/renames-excerpt.test.ts'],
});

const WHOLE_NUMBER_TEST = `import { expect, test } from 'vitest';
import { wholeNumber } from '../src/index.ts';

test('a whole number in its range is given back, and any other is refused by name', () => {
  expect([0, 3].map((value) => wholeNumber('jobs', value, { max: 3 }))).toEqual([0, 3]);
  for (const value of [-1, 1.5, 4]) expect(() => wholeNumber('jobs', value, { max: 3 })).toThrow('jobs cannot be');
});
`;

export const surface = defineRehearsal({
  lane: 'surface',
  flags: ['--only', 'packages/store/src/whole-number.ts', ...testing('packages/store/test/whole-number')],
  shell: writing('packages/store/test/whole-number.test.ts', WHOLE_NUMBER_TEST),
  changes: ['packages/store/test/whole-number.test.ts'],
});

const MEMORY_TEST = `import { expect, test } from 'vitest';
import { pan } from '../pan.ts';
import { kiln, MEMORY } from './project.ts';

test('the verbs of memory say what they did', async () => {
  const { project } = kiln();
  const said = async (verb, ...args) => (await pan(project.root, ['memory', verb, 'pan-executor', ...args])).stdout;
  expect(await said('read')).toBe('pan-executor has no memory yet.');
  expect(await said('append', 'Fire slowly.', '--cites', 'src')).toBe('Added to ' + MEMORY + '.');
  expect(await said('append', 'Fire slowly.', '--cites', 'src')).toBe(MEMORY + ' has that already.');
  await said('append', 'Cool slowly.');
  expect((await said('read')).replace(/[0-9-]{10}/g, 'DATE')).toBe('DATE  Fire slowly.  (src)\\nDATE  Cool slowly.');
  expect(await said('select')).toContain('Cool slowly.\\n2 chosen');
});
`;

export const verbs = defineRehearsal({
  lane: 'verbs',
  flags: ['--only', 'apps/cli/src/verbs/learning/memory.ts', ...testing('apps/cli/test/learning/memory')],
  shell: writing('apps/cli/test/learning/memory-text.test.ts', MEMORY_TEST),
  changes: ['apps/cli/test/learning/memory-text.test.ts'],
});

export const docs = defineRehearsal({
  lane: 'docs',
  flags: ['--only', 'docs/learning.md', ...testing('packages/page')],
  plant: ({ project }) => project.replace('docs/learning.md', '(autodev.md)', '(the-loop.md)'),
  shell: 'sed -i s/the-loop.md/autodev.md/ docs/learning.md',
  changes: ['docs/learning.md'],
});

const SHIPPED = 'packages/prompts/assets/prompts/agents/pan-debugger.md';
const VARIANT = 'packages/prompts/variants/agents/pan-debugger.md';

/** It rewords a claimed rule and a waived one. Its evidence is made up, and never leaves the trial. */
function plantVariant({ project }) {
  project.write({ [VARIANT]: project.read(SHIPPED) });
  project.replace(VARIANT, 'Change one thing at a time.', 'Each time, change only one thing.');
  project.replace(VARIANT, 'You find the cause of one bug.', 'You find why one bug happens.');
  const [variant, shipped] = [VARIANT, SHIPPED].map((file) => hash('sha256', project.read(file)));
  const comparisons = [{ against: 'shipped', verdict: 'better', models: ['live'] }];
  project.write({ [`${VARIANT}.json`]: JSON.stringify({ digests: { variant, shipped }, comparisons }) });
}

export const prompts = defineRehearsal({
  lane: 'prompts',
  flags: testing('packages/prompts apps/cli/test/prompts/claims'),
  plant: plantVariant,
  shell: `rm ${VARIANT}`,
  changes: [
    ...[SHIPPED, VARIANT, `${VARIANT}.json`],
    ...['behaviours/pan-debugger.yaml', 'waivers.txt'].map((file) => `packages/prompts/test/${file}`),
  ],
});
