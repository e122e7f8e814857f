import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { mergedWork, messageFor } from '../src/autopilot/merged.ts';
import { laneStates } from '../src/autopilot/unlock.ts';
import { steward } from '../src/cli.ts';
import { ledgerOf, leftThisMonth } from '../src/rails/spending.ts';
import { smallPan, usageOf } from './estate.ts';
import { SETTINGS, settingsWith } from './small-pan.ts';

const RUN = ['run', 'mutants', '--host', 'claude'];

test('git tells which work was merged, however it came in, and which was taken out again', async () => {
  const { project, estate } = await smallPan();
  const work = (id) => project.commit(messageFor(`bot/mutants/${id}`, 'Test it', 'Why.'), { [id]: `${id}\n` });
  const onBranch = (id) => {
    project.git('switch', '--quiet', '--detach');
    const commit = work(id);
    project.git('switch', '--quiet', 'main');
    return commit;
  };
  onBranch('unmerged');
  project.git('merge', '--squash', onBranch('squashed'));
  project.git('commit', '--no-edit');
  project.git('merge', '--no-ff', '--no-edit', onBranch('merged'));
  project.git('revert', '--no-edit', '--mainline=1', 'HEAD');
  project.git('revert', '--no-edit', work('restored'));
  project.git('revert', '--no-edit', 'HEAD');
  project.git('revert', '--no-edit', work('rewritten'));
  work('edited');
  work('deleted');
  project.commit('Tidy up', { deleted: null, edited: 'better\n', rewritten: 'by a person\n' });

  const found = await mergedWork(estate.project.repo, 'main');
  expect(Object.fromEntries(found.map(({ branch, isReverted }) => [branch.split('/')[2], isReverted]))).toEqual({
    squashed: false,
    merged: true,
    restored: false,
    rewritten: true,
    edited: false,
    deleted: true,
  });
});

test.each([
  ['', 'a'],
  ['a a', 'a b'],
  ['a a b b', 'a b c'],
  ['a a b b a! a', 'a'],
  ['a! a a b', 'a b'],
])('after "%s" the open lanes are "%s"', (history, open) => {
  const work = history.split(' ').map(([lane, mark]) => ({ lane, isReverted: mark === '!' }));
  const states = laneStates(['a', 'b', 'c'], work, 2);
  expect(states.flatMap(({ lane, waitsFor }) => (waitsFor ? [] : lane)).join(' ')).toBe(open);
});

test('a locked lane and the kill switch start nothing', async () => {
  const { project, call } = await smallPan();
  expect(await call('run', 'docs', '--host', 'claude')).toEqual({
    exitCode: 1,
    stderr: expect.stringContaining('waits for 2 more merged from mutants'),
  });
  await call('stop');
  expect(await call(...RUN)).toEqual({ exitCode: 1, stderr: expect.stringContaining('kill switch') });
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test("the cap counts the steward's own spending, in this month", async () => {
  const { estate, call } = await smallPan();
  const ledger = ledgerOf(estate);
  await ledger.book('claude', [usageOf(4)], { run: 'bot/mutants/a' });
  await ledger.book('claude', [usageOf(50, '2020-01-31T12:00:00Z')], { run: 'bot/mutants/b' });
  await ledger.book('claude', [usageOf(60)]);
  expect(await leftThisMonth(estate, 10)).toBe(6);

  await ledger.book('claude', [usageOf(undefined)], { run: 'bot/mutants/c' });
  expect(await call(...RUN)).toEqual({ exitCode: 1, stderr: expect.stringContaining('No price is known') });
  await ledger.book('claude', [usageOf(6)], { run: 'bot/mutants/d' });
  expect(await call(...RUN)).toEqual({ exitCode: 1, stderr: expect.stringContaining('$10.00 of $10.00 is spent') });
});

test('bad usage names its cause', async () => {
  const { project, call } = await smallPan();
  const said = async (answer) => (await answer).exitCode === 2 && (await answer).stderr;
  expect(await said(call('run', 'fast', '--host', 'claude'))).toContain('Choose from: mutants, surface');
  expect(await said(call('run', 'mutants'))).toContain('--host is missing');
  expect(await said(call(...RUN, '--max-usd', '5$'))).toContain('--max-usd cannot be "5$"');
  expect(await said(call('report', '--push'))).toContain('--push');
  const inside = ['stop', '--repo', project.root, '--home', project.path('bot')];
  expect(await said(steward(inside, { signal: new AbortController().signal }))).toContain('is inside the repository');
});

test('a dry run shows the task, and all that would keep it from being taken up', async () => {
  const { call } = await smallPan({ 'docs/a.md': '[Gone](gone.md)\n', [SETTINGS]: settingsWith({ monthly_usd: 0 }) });
  const { exitCode, stdout } = await call('run', 'docs', '--host', 'claude', '--dry-run');
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/^docs\/a.md.*is locked.*monthly cap/s)]);
  expect(stdout).not.toContain('This would be taken up');
});

test('a bad --only is refused before anything is built', async () => {
  const { call, told } = await smallPan();
  expect((await call(...RUN, '--dry-run', '--only', 'nowhere')).stderr).toContain('has no nowhere');
  expect(told).toEqual([]);
});

test.each([['check'], ['report'], [...RUN, '--dry-run']])('Ctrl-C ends %s with 130', async (...args) => {
  const { call, interrupt } = await smallPan();
  const answer = call(...args);
  interrupt();
  expect(await answer).toEqual({ exitCode: 130, stderr: expect.stringMatching(/^Interrupted/) });
});

test('Ctrl-C ends a watch whose registry does not answer', async () => {
  const row = { id: 'a', status: 'watch', why: 'Try it.', when: { is: 'released', package: 'a', version: '1.0.0' } };
  const { call, interrupt } = await smallPan({ 'apps/steward/watch.yaml': JSON.stringify([row]) });
  const server = createServer(interrupt).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  expect(await call('watch', '--registry', `http://127.0.0.1:${server.address().port}`)).toEqual({
    exitCode: 130,
    stderr: expect.stringMatching(/^Interrupted/),
  });
}, 20_000);
