import { renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { analyzeRoadmap, Planning } from '../src/index.ts';
import { KILN, plan, ROADMAP, tree } from './tree.ts';

const PLAN = '.planning/phases/02-glazing/02-01-PLAN.md';

afterEach(() => vi.useRealTimers());

/** A tree whose files are `age` milliseconds old. */
function remembering(age) {
  const { project } = tree({ ...KILN, 'phases/02-glazing/02-01-PLAN.md': plan('status: considered') });
  project.write({ '.git/HEAD': '' });
  vi.useFakeTimers({ toFake: ['Date'], now: statSync(project.path(PLAN)).ctimeMs + age });
  const work = vi.fn(analyzeRoadmap);
  const ask = () => {
    const planning = Planning.open(project.root, { cache: true });
    return planning.remember('analysis', () => work(planning));
  };
  return { project, work, ask };
}

test.each([
  ['a new summary', (project) => project.write({ [PLAN.replace('PLAN', 'SUMMARY')]: '' })],
  ['a deleted plan', (project) => rmSync(project.path(PLAN))],
  ['a new folder', (project) => project.write({ '.planning/phases/03-firing/.gitkeep': '' })],
  ['a moved folder', (project) => renameSync(project.path('.planning/phases/01-clay'), project.path('.planning/clay'))],
  ['a tick', (project) => project.write({ '.planning/ROADMAP.md': ROADMAP.replace('[ ]', '[x]') })],
  [
    'an edit that keeps the size and sets the time back',
    (project) => {
      const { atime, mtime } = statSync(project.path(PLAN));
      project.write({ [PLAN]: plan('status: superseded') });
      utimesSync(project.path(PLAN), atime, mtime);
    },
  ],
])('an answer is remembered until %s', async (_, change) => {
  const { project, work, ask } = remembering(60_000);
  const first = await ask();
  // The disk's own clock has to move on too.
  await new Promise((resume) => setTimeout(resume, 20));
  expect(await ask()).toEqual(first);
  expect(work).toHaveBeenCalledTimes(1);
  change(project);
  expect(await ask()).toEqual(analyzeRoadmap(Planning.open(project.root)));
  expect(await ask()).not.toEqual(first);
});

test('nothing is remembered of files that have only just been written', async () => {
  const { work, ask } = remembering(10);
  await ask();
  await ask();
  expect(work).toHaveBeenCalledTimes(2);
});

test('an answer lapses with one that it was made from', async () => {
  const { project, ask } = remembering(60_000);
  await ask();
  const planning = Planning.open(project.root, { cache: true });
  const count = async () => (await planning.remember('analysis', () => analyzeRoadmap(planning))).total_plans;
  expect(await planning.remember('count', count)).toBe(3);
  rmSync(project.path(PLAN));
  expect(await planning.remember('count', count)).toBe(2);
});
