import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { CODE, PLANNING } from '../gates/shop.ts';
import { pan, panJson } from '../pan.ts';
import { ask, writeForm } from './forms.ts';

const SCORE = 'clarify score --clear ux,quality,integrations,constraints,terminology,completion --partial scope';
const SCORED = `${SCORE} --missing data,edge-cases`;

test('five questions are logged with their defaults, and a sixth is refused', async () => {
  const project = createRepo(CODE);
  expect((await ask(project, SCORED)).open).toEqual(['data', 'edge-cases', 'scope']);
  for (const n of [1, 2, 3, 4, 5]) await ask(project, 'clarify ask data --recommend Keep', `Question ${n}?`);
  expect(await ask(project, 'clarify ask data --recommend Keep', 'Question 5?')).toMatchObject({ exitCode: 0 });
  await ask(project, SCORED);
  expect((await ask(project, 'clarify ask scope More? --recommend No')).error.code).toBe('questions_spent');

  const { questions, open } = await ask(project, 'clarify answer 2', 'A | b\n## c <!-- d');
  expect(open).toEqual(['edge-cases', 'scope']);
  expect(questions).toHaveLength(5);
  expect(questions.slice(0, 2)).toMatchObject([
    { answer: 'Keep', decided_by: 'default', date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/) },
    { recommended: 'Keep', answer: 'A | b ## c <!-- d', decided_by: 'user' },
  ]);

  project.write({ '.planning/milestones/v1.0-roadmap.md': '# Shipped\n' });
  expect((await ask(project, 'clarify')).remaining).toBe(5);
});

test("a phase has its own log, which reaches its planner's brief", async () => {
  const project = createRepo({ ...CODE, ...PLANNING });
  await ask(project, `${SCORED} --phase 1`);
  await ask(project, 'clarify ask scope Undo? --recommend Never --phase 1');
  expect((await ask(project, 'clarify')).remaining).toBe(5);
  expect((await ask(project, 'brief pan-planner --phase 1')).text).toContain('| Undo? | Never | Never | default |');
  await ask(project, 'clarify answer 1 Agreed --phase 1');
  expect((await ask(project, 'brief pan-planner --phase 1')).text).toContain('| Undo? | Never | Agreed | user |');

  await writeForm(project, 'context --phase 1', { 'What the user decided, exactly enough to build from': 'No undo' });
  expect((await pan(project.root, ['state', 'snapshot'])).stdout).toContain('Phase 1: No undo');
});

test('what is unscored, clear or unknown is not asked about, and nobody answers when unattended', async () => {
  const project = createRepo(CODE);
  const message = async (line) => (await ask(project, line)).error.message;
  expect(await message('clarify ask ux Why? --recommend So')).toContain('not scored');
  expect(await message(SCORE)).toContain('data, edge-cases');
  await ask(project, SCORED);
  expect(await message('clarify ask ux Why? --recommend So')).toContain('scored as clear');
  expect(await message('clarify ask colour Why? --recommend So')).toContain('not a topic');
  expect(await message('clarify answer 1 So')).toContain('no question 1');
  const { json } = await panJson(project.root, ['clarify', 'answer', '1', 'So'], { env: { PAN_UNATTENDED: '1' } });
  expect(json.error.code).toBe('person_only');
});
