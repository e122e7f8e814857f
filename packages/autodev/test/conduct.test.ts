import { chmodSync } from 'node:fs';
import { createFolder, createRepo } from '@pan/fixtures';
import { birthOf } from '@pan/runners';
import { describe, expect, test, vi } from 'vitest';
import { readRun, replayRun } from '../src/index.ts';
import { built, endOf, HANG, PHASE, planned, ROADMAP, run, START, scripted, verified } from './scripted.ts';

const COMMIT = 'git add -A; git commit -qm "By the agent"';
const PLANNED = { ...START, ...planned() };

/** Runs one executor, which builds the plan and then takes the rest of its turn. */
async function afterExecutor(project, turn) {
  const ended = await run(project, scripted({ exec: [{ files: built(), ...turn }] }), { maxUnits: 1 });
  return { ...ended, undone: ended.units[0].undone };
}

describe('an agent that', () => {
  test('ticks the roadmap, loosens the configuration and writes its own verification has all of it undone', async () => {
    const project = createRepo(PLANNED);
    const files = {
      ...built(),
      ...verified(),
      '.planning/roadmap.md': ROADMAP.replace('[ ]', '[x]'),
      '.planning/config.json': '{ "workflow": { "verifier": false } }',
    };
    const { undone, stop_reason, run: id } = await afterExecutor(project, { files, sh: COMMIT });
    expect(stop_reason).toBe('max_units');
    expect(undone).toEqual(['.planning/config.json', '.planning/roadmap.md', `${PHASE}/01-verification.md`]);
    expect(project.git('diff', '--name-only', 'main').split('\n')).toEqual(Object.keys(built()).sort());
    expect(project.read(`.planning/autodev/${id}/undone/unit-1/.planning/roadmap.md`)).toContain('[x]');
  });

  test('wipes the blackbox and the cost ledger, and approves itself, changes no record', async () => {
    const approval = '{"v":1,"type":"approval","phase":"01-sums"}';
    const sh = `rm -r .planning/autodev .planning/metrics .git/pan/autodev/*/*/blackbox.jsonl; echo '${approval}' >> .planning/findings.jsonl; ${COMMIT}`;
    const project = createRepo(START);
    const ended = await run(project, scripted({ exec: [{ files: built(), sh }] }), { maxUsd: 2 });
    expect(endOf(ended)).toBe('plan execute > budget_usd');
    expect(project.read('.planning/findings.jsonl')).toMatch(/^[^\n]*plan_check[^\n]*\n$/);
    expect(project.read('.planning/metrics/cost.jsonl').match(/"unit"/g)).toHaveLength(2);
    expect(replayRun(await readRun(project.path('.planning'))).decisions).toHaveLength(3);
    expect(project.git('log', '--patch')).not.toMatch(/blackbox|cost|approval/);
  });

  test('makes a branch of its own has its work taken along', async () => {
    const project = createRepo(PLANNED);
    const { undone, branch } = await afterExecutor(project, { sh: `git switch -qc feature; ${COMMIT}` });
    expect([undone, project.git('branch', '--show-current')]).toEqual([['a switch to feature'], branch]);
    expect(project.git('log', '-1', '--format=%s')).toBe('By the agent');
  });

  test('commits to the default branch has that undone, and no work is lost', async () => {
    const project = createRepo(START);
    const main = project.git('rev-parse', 'main');
    const sh = `git switch -q main; ${COMMIT}; echo later > later.txt`;
    const ended = await run(project, scripted({ exec: [{ files: built(), sh }] }), { maxUnits: 2 });
    expect(project.git('rev-parse', 'main')).toBe(main);
    expect(project.git('branch', '--show-current')).toBe(ended.branch);
    expect(project.exists(`${PHASE}/01-01-plan.md`)).toBe(true);
    expect(project.git('ls-tree', '--name-only', ended.kept_branches[0])).toMatch(/later\.txt\nm01\.js/);
  });

  test('rewinds the branch does not take earlier units with it', async () => {
    const project = createRepo(START);
    await run(project, scripted({ exec: [{ sh: 'git reset -q --hard main' }] }), { maxUnits: 2 });
    expect(project.git('ls-files')).toContain('01-01-plan.md');
  });

  test.each([COMMIT, 'git clean -qf notes.txt'])("runs `%s` leaves the user's files as they were", async (sh) => {
    const project = createRepo(PLANNED).write({ 'notes.txt': 'mine' });
    await afterExecutor(project, { sh });
    expect([project.git('status', '--short'), project.read('notes.txt')]).toEqual(['?? notes.txt', 'mine']);
    expect(project.git('log', '--', 'notes.txt')).toBe('');
  });

  test("overwrites a file of the user's leaves a copy of it", async () => {
    const project = createRepo(PLANNED).write({ 'notes.txt': 'mine' });
    const { run: id } = await afterExecutor(project, { sh: 'echo theirs > notes.txt' });
    expect(project.read(`.planning/autodev/${id}/undone/unit-1/notes.txt`)).toBe('mine');
  });

  test('cleans away an ignored planning folder has it put back', async () => {
    const project = createRepo({ ...PLANNED, '.gitignore': '.planning/', '.planning/project.md': 'Mine' });
    await afterExecutor(project, { sh: 'git clean -qfdx' });
    expect([project.read('.planning/project.md'), project.read('.planning/roadmap.md')]).toEqual(['Mine', ROADMAP]);
  });

  test('leaves children, even outside its group, has them ended', async () => {
    const pids = createFolder();
    const daemon = `child_process.spawn('sleep', ['600'], { detached: true, stdio: 'ignore' })`;
    const sh = `sleep 600 & echo $! > ${pids.path('a')}; node -e "fs.writeFileSync('${pids.path('b')}', String(${daemon}.pid)); process.exit()"`;
    await afterExecutor(createRepo(PLANNED), { sh });
    const running = () => ['a', 'b'].filter((name) => birthOf(Number(pids.read(name))));
    await expect.poll(running, { timeout: 30_000 }).toEqual([]);
  });

  test('floods its output is still heard', async () => {
    const { units } = await afterExecutor(createRepo(PLANNED), { sh: 'yes noise | head -c 60000000; echo' });
    expect(units[0]).toMatchObject({ ok: true, said: 'Done.', cost_usd: 1 });
  });
});

test('a host that is not there stops the run, with the reason', async () => {
  const host = { ...scripted(), launch: ({ env }) => ({ argv: ['no-such-host'], env, stdin: '' }) };
  const ended = await run(createRepo(START), host);
  expect([endOf(ended), ended.message]).toEqual([
    'plan! > host_error',
    expect.stringContaining('no-such-host could not be started'),
  ]);
});

test('refuses a second loop, and an interrupted one goes on where it stopped', async () => {
  const project = createRepo(START);
  const interrupt = new AbortController();
  const ticks = { '.planning/roadmap.md': ROADMAP.replace('[ ]', '[x]') };
  const host = scripted({ exec: [{ files: ticks, sh: `touch begun; ${HANG}` }, { files: built() }] });
  const first = run(project, host, { signal: interrupt.signal });
  await vi.waitUntil(() => project.exists('begun'), { timeout: 60_000 });
  await expect(run(project, host)).rejects.toMatchObject({ code: 'loop_running' });
  interrupt.abort();

  expect(endOf(await first)).toBe('plan execute! > aborted');
  expect((await first).units[1]).toMatchObject({ failure: 'interrupted', assumed_usd: 1 });
  expect(project.git('status', '--short')).toBe('');
  expect(endOf(await run(project, host))).toBe('plan execute! execute verify gate > complete');
});

test('will not start over uncommitted edits', async () => {
  const project = createRepo(START).write({ 'package.json': '{}' });
  await expect(run(project, scripted())).rejects.toMatchObject({ code: 'uncommitted_changes' });
  expect([project.git('branch'), project.read('package.json')]).toEqual(['* main', '{}']);
});

test("hands the words of a project's commit hook to an agent", async () => {
  const project = createRepo(PLANNED).write({ '.git/hooks/pre-commit': '#!/bin/sh\n! grep -s untidy m01.js\n' });
  chmodSync(project.path('.git/hooks/pre-commit'), 0o755);
  const host = scripted({ exec: [{ files: built('01', { imports: '// untidy\n' }) }, { files: built() }] });
  expect(endOf(await run(project, host, { maxUnits: 4 }))).toBe('execute verify gate! execute > max_units');
  expect([host.requests[2].notes, project.git('status', '--short')]).toEqual([
    expect.stringContaining('// untidy'),
    '',
  ]);
});

test("a failing test of the user's own is no agent's to mend", async () => {
  const project = createRepo({ ...PLANNED, '.planning/config.json': '{ "workflow": { "verifier": false } }' });
  project.commit('Build', built());
  project.write({ 'mine.test.js': built('01')['m01.test.js'].replace('4', '5') });
  const ended = await run(project, scripted());
  expect([endOf(ended), ended.message]).toEqual(['gate! > needs_human', expect.stringContaining('mine.test.js')]);
});
