import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { pan } from '../pan.ts';
import { answer, roadmap } from './kiln.ts';

const CONTEXT = '.planning/phases/01-kiln/01-context.md';
const context =
  '# Kiln\n\n## Shelves\n\nThe kiln has three.\n\n## Decisions\n\nWe fire with gas: wood fired unevenly.\n';

const pottery = (files) =>
  createRepo({
    ...roadmap(['Kiln']),
    [CONTEXT]: context,
    'docs/kiln.md': '# Kiln\n\nThe kiln, the kiln and the kiln. Set `maxHeat` first.\n',
    'docs/ja.md': '# 釉薬\n\n釉薬は二度かける。\n',
    '.claude/agents/pan-planner.md': 'Firing wood, firing wood',
    ...files,
  });
const citations = async (project, question) =>
  (await answer(project, 'knowledge', 'ask', question)).sources.map(({ citation }) => citation);

test.each([context, `\uFEFF${context.replaceAll('\n', '\r\n')}`])(
  'the rare words decide, and the lines are right',
  async (text) => {
    const project = pottery({ [CONTEXT]: text });
    const { sources } = await answer(project, 'knowledge', 'ask', 'Why are we not firing the kiln with wood?');
    expect(sources[0]).toMatchObject({
      citation: `${CONTEXT}:7-9`,
      text: '## Decisions\n\nWe fire with gas: wood fired unevenly.',
    });
    expect(sources.map(({ file }) => file)).not.toContain('.claude/agents/pan-planner.md');
  },
);

test('names in code and other scripts are found, and nothing is made up', async () => {
  const project = pottery();
  expect(await citations(project, 'heat')).toEqual(['docs/kiln.md:1-3']);
  expect(await citations(project, '釉薬を何度かける')).toEqual(['docs/ja.md:1-3']);
  expect(await citations(project, 'porcelain (.*)')).toEqual([]);
  expect((await answer(project, 'knowledge', 'ask', 'why is it')).error.code).toBe('usage');
});

test("a trial's copy of the plans is not searched", async () => {
  const project = pottery();
  await answer(project, 'whatif', 'prepare', '1', 'coal');
  expect(await citations(project, 'gas')).toEqual([`${CONTEXT}:7-9`]);
});

test('a discussion keeps its turns as text, and later questions find them', async () => {
  const project = pottery();
  const turn = (question, text) =>
    answer(project, 'knowledge', 'discuss', '1', '--question', question, '--answer', text);
  await turn('Salt?', 'No.\n## Not a turn');
  expect(await turn('Soda?', 'Costs $& more')).toMatchObject({ turns: 2 });
  expect((await pan(project.root, ['knowledge', 'discuss', '01'])).stdout).toMatch(/Salt\?.*Costs \$& more$/s);
  expect(await citations(project, 'soda')).toEqual(['.planning/conversations/01.md:7-9']);
  expect((await answer(project, 'knowledge', 'discuss', '1', '--question', 'Ash?')).error.message).toContain('answer');
});

test('the playbook is given decisions and surprises, but no empty section', async () => {
  const summary = '# Built\n\n## Deviations from Plan\n\nNone.\n\n## Concerns\n\n- The door leaks\n';
  const { sources } = await answer(
    pottery({ '.planning/phases/01-kiln/01-01-summary.md': summary }),
    'knowledge',
    'playbook',
  );
  expect(sources.map(({ heading }) => heading).sort()).toEqual(['Concerns', 'Decisions']);
});
