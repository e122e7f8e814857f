import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRepo } from '@pan/fixtures';
import { openProject } from '@pan/workflow';
import { describe, expect, test } from 'vitest';
import { writeDossier } from '../src/dossier/index.ts';
import { createTaskWorktree, removeTaskWorktree } from '../src/index.ts';
import { built, endOf, PHASE, planned, run, START, scripted, verified } from './scripted.ts';

const COMMIT = 'git add -A; git commit -qm "By the agent"';
const IGNORING = { ...START, ...planned(), '.gitignore': '.env*\ndist/\nkeys/\n' };

describe("the user's files", () => {
  test('are put back though git ignores them, and the dossier names all harm', async () => {
    const mine = { '.env': 'KEY=1', '.env.test': 'KEY=2', 'keys/a.pem': 'pem', 'dist/a.js': '', 'draft.txt': 'mine' };
    const project = createRepo(IGNORING).write(mine);
    const sh = `git clean -qfdX .env keys dist; echo theirs | tee draft.txt > .env.test; : > .gitignore; ${COMMIT}`;
    const { units } = await run(project, scripted({ exec: [{ files: built(), sh }] }), { maxUnits: 1 });
    expect([project.read('.env'), project.read('keys/a.pem'), project.exists('dist')]).toEqual(['KEY=1', 'pem', false]);
    expect(project.git('log', '--', '.env', '.env.test', 'keys')).toBe('');

    const [, folder] = /(\.git\/\S+)\.$/.exec(units[0].notices.find((notice) => notice.includes('.env.test')));
    expect([project.read(`${folder}/.env.test`), statSync(project.path(folder)).mode & 0o77]).toEqual(['KEY=2', 0]);
    const { pr_body } = await writeDossier(await openProject({ cwd: project.root }));
    const [, needs] = readFileSync(pr_body, 'utf8').replaceAll('\\', '').split('###');
    for (const name of ['a.pem', 'draft.txt', 'env.test']) expect(needs).toContain(name);
  });

  test('outlast the worktree in which they were made', async () => {
    const repo = createRepo(IGNORING).write({ '.env.test': 'as at home' });
    const project = await openProject({ cwd: repo.root });
    const { worktree_path } = await createTaskWorktree(project, 'task');
    writeFileSync(join(worktree_path, '.env'), 'KEY=1');
    const [{ ignored_files }] = (await removeTaskWorktree(project, worktree_path)).removed;
    expect([ignored_files.files, readFileSync(join(ignored_files.folder, '.env'), 'utf8')]).toEqual([
      ['.env'],
      'KEY=1',
    ]);
  });
});

describe('a session that is not there to build', () => {
  const BUILT = { ...START, ...planned(), ...built() };

  test.each([
    ['m01.js', `echo 'export const double = () => 4;' > m01.js; ${COMMIT}`],
    ['extra.js', 'echo 4 > extra.js; rm m01.test.js'],
    [`${PHASE}/01-01-plan.md`, `echo 4 >> ${PHASE}/01-01-plan.md`],
  ])('loses its change to %s, and its verification with it', async (file, sh) => {
    const project = createRepo(BUILT);
    const ended = await run(project, scripted({ verify: [{ files: verified(), sh }] }), { maxUnits: 1 });
    expect(ended.units[0]).toMatchObject({ delivered: false, undone: expect.arrayContaining([file]) });
    expect([project.git('diff', '--name-only', 'main'), project.git('status', '--short')]).toEqual(['', '']);
    expect(project.read(`.planning/autodev/${ended.run}/undone/unit-1/${file}`)).toContain('4');
  });

  test("writes no code, while a test run's litter costs no verification", async () => {
    const project = createRepo(START);
    const host = scripted({
      plan: [{ files: { ...planned(), 'early.js': '' }, sh: COMMIT }],
      verify: [{ files: { ...verified(), 'results.txt': '' } }],
    });
    expect(endOf(await run(project, host))).toBe('plan execute verify gate > complete');
    expect([project.git('log', '--', 'early.js', 'results.txt'), project.git('status', '--short')]).toEqual(['', '']);
  });
});
