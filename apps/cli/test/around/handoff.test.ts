import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { pan } from '../pan.ts';
import { answer, document, roadmap } from './kiln.ts';

const NOTE = '.planning/phases/01-kiln/.continue-here.md';
const pottery = () => createRepo({ ...roadmap(['Kiln']), '.planning/phases/01-kiln/01-01-plan.md': '', 'kiln.js': '' });

test('a note reaches the next session once, and is kept afterwards', async () => {
  const project = pottery().write({ 'kiln.js': 'half' });
  const paused = await answer(
    project,
    'pause',
    '--next',
    'Test the door',
    '--note',
    'Wood failed\n## Next',
    '--note',
    'Gas',
  );
  expect(paused).toMatchObject({ file: NOTE, uncommitted: ['kiln.js'] });
  expect(project.git('log', '--format=%s')).toBe('Start');
  expect((await answer(project, 'state', 'snapshot')).session.resume_file).toBe(NOTE);

  const { stdout } = await pan(project.root, ['resume']);
  expect(stdout).toMatch(/- Test the door.*- Wood failed ## Next\n {2}- Gas.*Not committed:\n {2}kiln.js.*Next: /s);
  expect(await answer(project, 'resume', '--clear')).toMatchObject({ notes: [{ file: NOTE }], moved: [] });
  expect((await answer(project, 'resume')).notes).toEqual([]);
  expect((await answer(project, 'knowledge', 'ask', 'wood')).sources[0].file).toContain('.planning/handoffs/');
});

test('a note says how many files it leaves out, and clearing it does not print it again', async () => {
  const project = pottery().write(Object.fromEntries(Array.from({ length: 53 }, (_, n) => [`pot-${n}.js`, ''])));
  await answer(project, 'pause', '--next', 'Fire the kiln');
  expect(project.read(NOTE)).toContain('and 3 more');
  const { stdout } = await pan(project.root, ['resume', '--clear']);
  expect(stdout).toContain('.planning/handoffs/');
  expect(stdout).not.toContain('Fire the kiln');
});

test("pausing again loses no earlier note, another tool's included", async () => {
  const project = pottery().write({ [NOTE]: document({ task: 2 }, 'Mind the cat') });
  expect((await answer(project, 'resume')).notes[0].text).toBe('Mind the cat');
  const [kept] = (await answer(project, 'pause', '--next', 'Fire')).shelved;
  expect(project.read(kept)).toContain('Mind the cat');
  expect((await answer(project, 'pause', '--next', ' ')).error.code).toBe('usage');
  expect(project.read(NOTE)).toContain('- Fire');
});

test('resuming says how the project has moved since the note', async () => {
  const project = pottery();
  await answer(project, 'pause', '--next', 'Fire');
  project.commit('Pause');
  expect((await answer(project, 'resume')).moved).toEqual([]);
  project.commit('Other work', { 'kiln.js': 'new' });
  expect((await answer(project, 'resume')).moved).toEqual(['Commits since the note have changed kiln.js.']);
  project.git('switch', '--quiet', '--create', 'glaze');
  expect((await answer(project, 'resume')).moved).toEqual(['The note was left on main, and this is glaze.']);
});
