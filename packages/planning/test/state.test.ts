import { expect, test } from 'vitest';
import {
  addBlocker,
  addDecision,
  addTodo,
  completeTodo,
  listTodos,
  recordMetric,
  recordSession,
  resolveBlocker,
  syncState,
  updateState,
} from '../src/index.ts';
import { changedLines, KILN, ROADMAP, STATE, tree } from './tree.ts';

test('a decision is stored as typed, and cannot start a row, a heading or a field', async () => {
  const { planning, read } = tree(KILN);
  await addDecision(planning, {
    phase: '1',
    summary: 'Costs $1 or $& | more\n## Blockers\r\nStatus: done',
    rationale: '`$$`',
  });
  expect(changedLines(STATE, read('STATE.md'))).toEqual([
    '- [Phase 1]: Costs $1 or $& | more ## Blockers Status: done — `$$`',
  ]);
});

test.each(['```', '<!-- open', 'Paused at: noon', '# big'])(
  'a decision that starts with %s hides nothing after it',
  async (summary) => {
    const { planning } = tree(KILN);
    await addDecision(planning, { summary });
    await addDecision(planning, { summary: 'second' });
    await addBlocker(planning, 'kiln');
    expect(planning.state()).toMatchObject({
      decisions: [expect.stringContaining(summary), 'second'],
      blockers: ['kiln'],
      pausedAt: undefined,
    });
  },
);

test('a list that the state lacks is started, and a state that the tree lacks is named like its roadmap', async () => {
  const bare = tree({ 'state.md': '# State' });
  await addDecision(bare.planning, { summary: 'gas' });
  expect(bare.read('state.md')).toBe('# State\n\n## Decisions\n\n- gas');
  expect((await addBlocker(tree({ 'ROADMAP.md': '' }).planning, 'x')).changed).toEqual(['.planning/STATE.md']);
});

test('resolving removes the one blocker that was named', async () => {
  const { planning, read } = tree(KILN);
  await addBlocker(planning, 'No gas');
  await addBlocker(planning, 'No gas permit');
  await expect(resolveBlocker(planning, 'gas')).rejects.toThrow(/Several/);
  await expect(resolveBlocker(planning, 'clay')).rejects.toThrow(/No blocker/);
  await resolveBlocker(planning, 'no gas');
  expect(planning.state().blockers).toEqual(['No gas permit']);
  await resolveBlocker(planning, 'permit');
  expect(read('STATE.md')).toBe(STATE);
});

test('a field changes in the body and the frontmatter, and unknown keys stay', async () => {
  const { planning, read } = tree(KILN);
  await updateState(planning, { status: 'Paused: $& lunch' });
  expect(changedLines(STATE, read('STATE.md'))).toEqual(['status: "Paused: $& lunch"', 'Status: Paused: $& lunch']);
  await expect(updateState(planning, { Staus: 'x' })).rejects.toThrow(
    expect.objectContaining({ fix: expect.stringContaining('status') }),
  );
  await expect(updateState(planning, { Status: ' ' })).rejects.toThrow(/empty/);
});

test('a plan has one row of metrics', async () => {
  const { planning, read } = tree(KILN);
  for (const [plan, duration] of [
    ['1', '9min'],
    ['2', '4|5min'],
    ['1', '3min'],
  ])
    await recordMetric(planning, { phase: '1', plan, duration, tasks: 2, files: 3 });
  expect(read('STATE.md').slice(STATE.length)).toMatch(
    /\|\n\| Phase 1 P1 \| 3min \| 2 tasks \| 3 files \|\n\| Phase 1 P2 \| 4\\\|5min [^\n]*\n$/,
  );
});

test('records where the session stopped', async () => {
  const { planning } = tree(KILN);
  await recordSession(planning, { stoppedAt: 'Task 2' });
  expect(planning.state().session).toMatchObject({ stoppedAt: 'Task 2', resumeFile: 'None' });
});

test("the position is written from the files, in pan-wizard's spelling too", async () => {
  const { planning, read } = tree({
    'roadmap.md': ROADMAP,
    'phases/01-clay/01-01-plan.md': '',
    'phases/01-clay/01-01-summary.md': '',
    'phases/01-clay/01-02-plan.md': '',
  });
  expect(await syncState(planning)).toMatchObject({ percent: 17, current_plan: 2 });
  expect(read('state.md')).toContain(
    '**Current Phase:** 1\n**Current Phase Name:** Clay\n**Current Plan:** 2\n**Total Plans in Phase:** 2',
  );
  expect((await syncState(planning)).changed).toEqual([]);
});

test('a to-do that was edited is kept when it is added again, and when it is completed', async () => {
  const { planning, project } = tree({ 'todos/pending/bad.md': '---\ntitle: a: b\n---\n' });
  const { path } = await addTodo(planning, { title: 'Order: "gas"', area: 'kiln' });
  project.write({ [path]: `${project.read(path)}My note\n` });
  expect(await addTodo(planning, { title: 'Order: "gas"' })).toMatchObject({ added: false, path });
  expect(listTodos(planning).map(({ title }) => title)).toEqual(['Order: "gas"', 'a: b']);
  await completeTodo(planning, path);
  expect(listTodos(planning, 'kiln')).toEqual([]);
  expect(project.read(path.replace('pending', 'completed'))).toContain('My note');
});

test.each([
  ['a text', { summary: 'x'.repeat(10_001) }],
  ['a line', { summary: 'x'.repeat(9000), rationale: 'y'.repeat(9000) }],
])('a decision that would take %s past the limit is refused', async (_, decision) => {
  const { planning, read } = tree({ 'STATE.md': STATE });
  await expect(addDecision(planning, decision)).rejects.toMatchObject({ code: 'too_large' });
  expect(read('STATE.md')).toBe(STATE);
});
