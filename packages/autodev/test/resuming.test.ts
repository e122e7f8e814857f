import { statSync } from 'node:fs';
import { createFolder, createRepo } from '@pan/fixtures';
import { describe, expect, test, vi } from 'vitest';
import { built, endOf, planned, ROADMAP, run, START, scripted } from './scripted.ts';

const COMMIT = 'git add -A; git commit -qm "By the agent"';
const TICKS = { '.planning/roadmap.md': ROADMAP.replace('[ ]', '[x]') };
const STAGE = { ...START, ...planned(), 'base.js': '// old\n' };

/** A project whose loop died with an executor's unit open. What the test does next is a person's doing. */
async function killed(turn = {}) {
  const project = createRepo(STAGE);
  const readResult = () => {
    throw new Error('killed');
  };
  const host = { ...scripted({ exec: [{ files: { 'm01.js': '// half\n' }, prints: '', ...turn }] }), readResult };
  await expect(run(project, host)).rejects.toThrow('killed');
  const [clock, death] = [createFolder(), Date.now()];
  await vi.waitUntil(() => statSync(clock.write({ now: 'x' }).path('now')).ctimeMs > death + 20, { timeout: 60_000 });
  return project;
}

const resume = (project) => run(project, scripted(), { maxUnits: 2 });
const stateOf = (project) =>
  ['for-each-ref', 'status --short --branch', 'diff'].map((line) => project.git(...line.split(' ')));

async function stopsUnchanged(project, words) {
  const before = stateOf(project);
  expect(await resume(project)).toMatchObject({ stop_reason: 'needs_human', message: expect.stringMatching(words) });
  expect(stateOf(project)).toEqual(before);
}

describe('after a kill', () => {
  test("a person's commit stays on the default branch, and the run goes on once they are back", async () => {
    const project = await killed({ files: TICKS, sh: COMMIT });
    project.git('switch', 'main');
    // Git's log has whole seconds.
    const second = Math.floor(Date.now() / 1000);
    await vi.waitUntil(() => Date.now() > (second + 1) * 1000 + 20, { timeout: 60_000 });
    const mine = project.commit('Hotfix', { 'fix.js': '' });
    await stopsUnchanged(project, /git switch pan\/autodev-/);
    project.git('switch', '-');
    expect(await resume(project)).toMatchObject({ stop_reason: 'max_units', notices: [] });
    expect([project.git('rev-parse', 'main'), project.read('.planning/roadmap.md')]).toEqual([mine, ROADMAP]);
  });

  test('their work on a branch of their own stays where it is', async () => {
    const project = await killed();
    project.git('switch', '--create', 'feature', 'main');
    await stopsUnchanged(project.write({ 'base.js': '// mine\n', 'creds.txt': 'mine' }), /feature/);
  });

  test.each([{ 'base.js': '// mine\n' }, { 'base.js': null }, { 'm01.js': '// mine\n' }])(
    'their change %j is neither committed nor built over',
    async (edit) => stopsUnchanged((await killed()).write(edit), Object.keys(edit)[0]),
  );

  test("their new file and their edit of the roadmap are not the agent's work", async () => {
    const roadmap = ROADMAP.replace('multiply', 'grow');
    const project = (await killed()).write({ 'idea.txt': 'mine', '.planning/roadmap.md': roadmap });
    const { units } = await resume(project);
    expect(project.git('show', '--format=', '--name-only', units[0].end_commit)).toBe('m01.js');
    expect([project.git('status', '--short'), project.read('.planning/roadmap.md')]).toEqual(['?? idea.txt', roadmap]);
  });

  test("an agent's tick does not count for their having edited the roadmap since", async () => {
    const project = await killed({ files: TICKS });
    project.replace('.planning/roadmap.md', 'multiply', 'grow');
    await stopsUnchanged(project, /pan phase complete 1/);
    project.replace('.planning/roadmap.md', '[x]', '[ ]');
    expect(endOf(await resume(project))).toBe('execute! execute > max_units');
  });

  test("even an agent's commit stays on the default branch, and is named", async () => {
    const project = await killed({ sh: `git switch -q main; ${COMMIT}` });
    const main = project.git('rev-parse', 'main');
    const { units } = await resume(project);
    expect([project.git('rev-parse', 'main'), units[0].notices]).toEqual([main, [expect.stringContaining('main')]]);
  });
});

describe('during a session', () => {
  const elsewhere = (branch) => {
    const path = createFolder().path('tree');
    return `git worktree add -q ${path} ${branch}; git -C ${path} commit -q --allow-empty -m Mine; git worktree remove ${path}`;
  };

  test.each([
    ['a commit from another worktree', () => elsewhere('main'), 'Mine'],
    ['a fetch', () => `${elsewhere('-b other main')}; git fetch -q . other:main`, 'Mine'],
    ["a commit under an agent's", () => `${elsewhere('main')}; git switch -q main; ${COMMIT}`, 'Mine'],
    ["nothing of an agent's", () => `${COMMIT}; git branch -f main HEAD`, 'Before'],
  ])('%s stays on the default branch', async (_, sh, subject) => {
    const project = createRepo(STAGE);
    project.commit('Before', { 'base.js': '' });
    await run(project, scripted({ exec: [{ files: built(), sh: sh() }] }), { maxUnits: 1 });
    expect(project.git('log', '-1', '--format=%s', 'main')).toBe(subject);
  });
});
