import { hash } from 'node:crypto';
import { defineRehearsal, testing, writing } from './rehearsal.mjs';

const SARIF_TEST = String.raw`import { expect, test } from 'vitest';
import { formatReport } from '../../src/index.ts';

test('SARIF has every rule, and each reason with its words, its level and its place', () => {
  const reasons = [{ code: 'tests_failed', message: 'It says [a] {0}.', detail: 'Why.', fix: 'Mend it.', file: 'a/b.js', line: 3 }];
  const [warnings, accepted] = ['stub_found', 'behaviour_changed'].map((code) => [{ code, message: 'See.', fix: 'Look.' }]);
  const facts = { tests: { status: 'failed', evidence: 'One fails.' } };
  const at = (uri, startLine) => [{ physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region: { startLine } } }];
  const whole = { message: { text: 'See.\nLook.' }, locations: at('.', 1) };
  const text = formatReport({ reasons, warnings, accepted, facts }, 'sarif');
  expect(text).toMatch(/^\{\n {2}"/);
  expect(JSON.parse(text)).toEqual({
    $schema: expect.stringContaining('sarif-schema-2.1.0.json'),
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'PAN', rules: ['tests_failed', 'stub_found', 'behaviour_changed'].map((id) => ({ id })) } },
        results: [
          { ruleId: 'tests_failed', level: 'error', message: { text: 'It says \\[a\\] {{0}}.\nWhy.\nMend it.' }, locations: at('a/b.js', 3) },
          { ruleId: 'stub_found', level: 'warning', ...whole },
          { ruleId: 'behaviour_changed', level: 'error', ...whole, suppressions: [{ kind: 'external', status: 'accepted' }] },
        ],
        properties: { facts },
      },
    ],
  });
});
`;

export const mutants = defineRehearsal({
  lane: 'mutants',
  flags: ['--only', 'packages/gates/src/format/sarif.ts', ...testing('packages/gates/test/check/format')],
  shell: writing('packages/gates/test/check/format-sarif.test.ts', SARIF_TEST),
  changes: ['packages/gates/test/check/format-sarif.test.ts'],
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
