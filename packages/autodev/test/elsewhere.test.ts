import { createRepo } from '@pan/fixtures';
import { CostLedger } from '@pan/usage';
import { openProject } from '@pan/workflow';
import { reportCost } from '@pan/workflow/cost';
import { expect, test } from 'vitest';
import { writeDossier } from '../src/dossier/index.ts';
import { listRuns, previewAutodev, readRun, replayRun } from '../src/index.ts';
import { built, endOf, PHASE, planned, result, run, START, scripted } from './scripted.ts';

const open = (project) => openProject({ cwd: project.root });

test('from the default branch, a finished run is seen as its own branch has it', async () => {
  const project = createRepo({ ...START, ...planned() });
  const ended = await run(project, scripted());
  project.git('switch', 'main');
  expect((await writeDossier(await open(project))).summary).toContain('completed 1 phase');
  expect(await previewAutodev(await open(project), { host: scripted() })).toMatchObject({
    phases: [],
    next: { reason: 'complete' },
  });
  expect(await run(project, scripted())).toMatchObject({ run: null, message: expect.stringContaining(ended.branch) });
  expect([listRuns(project.path('.planning')), project.git('status', '--short', '--branch')]).toEqual([
    [ended.run],
    '## main',
  ]);
});

test('a fresh run names the unfinished one, with its spend', async () => {
  const project = createRepo(START);
  const first = await run(project, scripted(), { maxUnits: 1 });
  expect(first.message).toContain('its 1 unit,');
  project.git('switch', 'main');
  project.commit('Mine', { 'mine.js': '' });
  const named = [expect.stringMatching(`${first.run}.*${first.branch}.*\\$1\\.00`)];
  expect((await previewAutodev(await open(project), { host: scripted() })).cautions).toEqual(named);
  expect((await run(project, scripted(), { maxUnits: 1 })).notices).toEqual(named);
});

test('a rate that is added prices what the run has already used', async () => {
  const usage = { inputTokens: 1e6, outputTokens: 0, cacheReadInputTokens: 0, cacheCreationInputTokens: 0 };
  const prints = result({ total_cost_usd: undefined, modelUsage: { 'home-made': usage } });
  const project = createRepo(START);
  const host = scripted({ plan: [{ files: planned(), prints }] });
  expect(endOf(await run(project, host, { maxUsd: 5 }))).toBe('plan > budget_usd');
  project.write({ '.planning/config.json': '{ "cost": { "rates": { "home-made": { "input": 2, "output": 2 } } } }' });
  const ended = await run(project, host, { maxUsd: 5, maxUnits: 1 });
  const { planning } = await open(project);
  expect([endOf(ended), ended.cost_usd]).toEqual(['plan execute > max_units', 3]);
  expect([(await CostLedger.of(planning).total()).usd, replayRun(await readRun(planning.dir)).ok]).toEqual([3, true]);
  await expect(reportCost(planning, { run: 'nope' }, { hosts: [] })).rejects.toMatchObject({ code: 'no_such_run' });
});

test('a host that names no model goes on under a cap, at the dearest rate', async () => {
  const prints = JSON.stringify({ type: 'turn.completed', usage: { input_tokens: 1e6, output_tokens: 0 } });
  const host = scripted({ plan: [{ files: planned(), prints }], exec: [{ files: built(), prints }] }, 'codex');
  expect(endOf(await run(createRepo(START), host, { maxUsd: 15 }))).toBe('plan execute > budget_usd');
});

test('a conflict with a test names the summary and the next step', async () => {
  const project = createRepo({ ...START, ...planned(), ...built('01', { status: 'BLOCKED_SPEC_CONFLICT' }) });
  expect((await run(project, scripted())).message).toMatch(RegExp(`01-01 .*${PHASE}/01-01-summary.md.*status`));
});
