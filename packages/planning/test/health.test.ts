import { expect, test } from 'vitest';
import { addDecision, completePhase, diagnose, repair } from '../src/index.ts';
import { codes, KILN, plan, REQUIREMENTS, ROADMAP, STATE, tree } from './tree.ts';

async function healthy() {
  const kiln = tree(KILN);
  await completePhase(kiln.planning, '1', { requirements: ['CLY-01'] });
  expect(diagnose(kiln.planning)).toEqual([]);
  return kiln;
}

test.each([
  ['error roadmap_missing', { 'ROADMAP.md': null }],
  ['error invalid_config', { 'config.json': '{' }],
  ['warning invalid_frontmatter', { 'phases/01-clay/01-01-SUMMARY.md': plan('a: b: c') }],
  ['warning directory_duplicate', { 'phases/1-other/.gitkeep': '' }],
  ['warning directory_unlisted', { 'phases/07-stray/.gitkeep': '' }],
  ['warning summary_orphaned', { 'phases/01-clay/01-09-SUMMARY.md': '' }],
  ['warning tick_unearned', { 'phases/01-clay/01-02-SUMMARY.md': null }],
  ['warning requirement_disagrees', { 'REQUIREMENTS.md': REQUIREMENTS.replace('[ ]', '[x]') }],
])('finds %s', async (problem, files) => {
  const { planning, project } = await healthy();
  for (const [file, text] of Object.entries(files)) project.write({ [`.planning/${file}`]: text });
  expect(codes(diagnose(planning))).toContain(problem);
});

test.each([
  ['state_missing', 'STATE.md', null],
  ['state_stale', 'STATE.md', STATE],
  ['progress_stale', 'ROADMAP.md', ROADMAP],
])('repairs %s, and only when it is there', async (code, file, text) => {
  const { planning, project } = await healthy();
  expect(await repair(planning, code)).toEqual([]);
  project.write({ [`.planning/${file}`]: text });
  expect(await repair(planning, code)).toEqual([`.planning/${file}`]);
  expect(diagnose(planning)).toEqual([]);
});

test('an interrupted edit holds back other edits, and never overwrites what was typed since', async () => {
  const steps = [{ kind: 'write', file: '.planning/STATE.md', before: 'old', text: 'new' }];
  const { planning, project, read } = tree({
    ...KILN,
    '.pan-journal': `${JSON.stringify({ command: 'pan phase remove 2', steps })}\n`,
  });
  await expect(addDecision(planning, { summary: 'x' })).rejects.toThrow(/`pan phase remove 2` was interrupted/);
  await expect(repair(planning, 'edit_interrupted')).rejects.toThrow(/has changed since/);
  project.write({ '.planning/STATE.md': 'old' });
  await repair(planning, 'edit_interrupted');
  expect([read('STATE.md'), project.exists('.planning/.pan-journal')]).toEqual(['new', false]);
});

test('a journal cannot reach outside the planning folder', async () => {
  const journal = { command: 'x', steps: [{ kind: 'delete', file: '.planning/../src' }] };
  const { planning, project } = tree({ ...KILN, '.pan-journal': JSON.stringify(journal), '../src/a.js': '' });
  await expect(repair(planning, 'edit_interrupted')).rejects.toThrow(/outside the planning folder/);
  expect(project.exists('src/a.js')).toBe(true);
});
