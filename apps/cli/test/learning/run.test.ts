import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
// Loaded here, since on a busy machine that takes longer than any test.
import '@pan/learning';
import { birthOf } from '@pan/runners';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bench } from './bench.ts';

async function prepared() {
  const site = bench();
  await site.experiment('new a --idea idea.md');
  return site;
}

const courseOf = ({ units }) => units.map(({ phase, step }) => `${phase}:${step}`).join(' ');

test('a run stops at its budget, and with a higher one goes from the idea through the gate', async () => {
  const { experiment, pan, at } = await prepared();
  writeFileSync(at('a/.planning/config.json'), '{ "workflow": { "mutation_gate": "off" } }');
  const first = await experiment('run a --budget 11');
  expect(first).toMatchObject({ exitCode: 1, stop_reason: 'budget_exhausted', points: 8 });
  expect(first.units[0]).toMatchObject({ delivered: true });
  expect(first.units[0].undone).toBeUndefined();
  expect(await experiment('status a')).toMatchObject({ status: 'failed', budget: 11, phases: { total: 1 } });

  const second = await experiment('run a --budget 14');
  expect(second, second.message).toMatchObject({ exitCode: 0, stop_reason: 'success', points: 14, cost_usd: 2 });
  expect(courseOf(second)).toBe('idea:plan 1:plan 1:execute 1:verify 1:gate');
  expect(await experiment('status a')).toMatchObject({ status: 'done', phases: { complete: 1, total: 1 } });
  expect(await pan(['autodev', 'replay', '--cwd', at('a')])).toMatchObject({ ok: true });
  expect(await experiment('run a')).toMatchObject({ stop_reason: 'success', points: 14 });
  execFileSync('git', ['switch', '--quiet', '--force', 'main'], { cwd: at('a') });
  await experiment('run a');
  expect(await experiment('status a')).toMatchObject({ points: 14, cost_usd: 2 });
});

test.each(['crashing', 'idle', 'boastful'])('a host that is %s gets three tries', async (MANNER) => {
  const { experiment } = await prepared();
  const run = await experiment('run a', { MANNER });
  expect([run.stop_reason, courseOf(run)]).toEqual(['circuit_breaker', 'idea:plan idea:plan idea:plan']);
});

test('a run that is out of time ends, though its host would not', async () => {
  const { experiment } = await prepared();
  expect(await experiment('run a --timeout 1', { MANNER: 'hanging' })).toMatchObject({ stop_reason: 'timeout' });
});

test('a STOP file keeps a run from starting a session', async () => {
  const { experiment, at } = await prepared();
  writeFileSync(at('a/.planning/STOP'), '');
  const message = expect.stringContaining('.planning/STOP');
  expect(await experiment('run a')).toMatchObject({ stop_reason: 'manual_stop', units: [], message });
});

test('stop ends a run and its host, and until then nothing else may touch the experiment', async () => {
  const { experiment, pan, home, at } = await prepared();
  const running = experiment('run a', { MANNER: 'hanging' });
  const host = await vi.waitUntil(() => home.exists('host.pid') && Number(home.read('host.pid')), { timeout: 60_000 });
  expect(await experiment('status a')).toMatchObject({ status: 'running', doing: [{ phase: 'idea' }] });
  expect((await pan(['brief', 'pan-experiment-runner', '--about', at('a')])).text).toContain('plan idea: under way');
  for (const line of ['run a', 'archive a', 'harvest a', 'delete a --confirm'])
    expect((await experiment(line)).error.code, line).toBe('experiment_running');
  expect(await experiment('harvest --all')).toMatchObject({ harvests: [], left: [{ name: 'a' }] });

  expect(await experiment('stop a')).toMatchObject({ stopped: true });
  expect(await running).toMatchObject({ stop_reason: 'manual_stop' });
  expect([birthOf(host), existsSync(at('a/.planning/STOP'))]).toEqual([undefined, false]);
  expect(await experiment('status a')).toMatchObject({
    status: 'stopped',
    message: expect.not.stringContaining('STOP'),
  });
});

test('stop leaves alone a process that has since been given the id of a killed run', async () => {
  const { experiment, home, at } = await prepared();
  const bystander = spawn('sleep', ['600']);
  onTestFinished(() => void bystander.kill());
  home.write({
    'pan-experiments/a/.git/pan/autodev/claim': `${bystander.pid} 1`,
    'pan-experiments/a/.planning/run-state.json': JSON.stringify({ status: 'running', pid: bystander.pid }),
  });
  expect(await experiment('stop a')).toMatchObject({ exitCode: 0, stopped: false, result: 'not_running' });
  expect(birthOf(bystander.pid)).toBeDefined();
  expect(existsSync(at('a/.planning/STOP'))).toBe(false);
});

test('starting a run belongs to people, and needs the host', async () => {
  const { experiment, at } = await prepared();
  expect((await experiment('run a', { PAN_UNATTENDED: '1' })).error.code).toBe('person_only');
  expect((await experiment('run a', { PATH: '' })).error.code).toBe('program_missing');
  expect(readFileSync(at('a/.git/HEAD'), 'utf8')).toContain('main');
});

test('what went wrong in a run is learned from its harvest, without its secrets', async () => {
  const { experiment, pan, project } = await prepared();
  await experiment('run a', { MANNER: 'idle', SOME_TOKEN: 'opensesame42' });
  expect((await pan(['learn', '--experiment', 'a'])).error.code).toBe('not_harvested');
  await experiment('harvest a');
  const { patterns, report } = await pan(['learn', '--experiment', 'a']);
  expect(patterns).toMatchObject([{ kind: 'gap', count: 3, usd: 1.5, agents: ['pan-roadmapper'] }]);
  expect(report).toMatch(/^experiments\/a\/learnings\/report-.*\.md$/);
  expect(project.read(report)).toMatch(/Done, with \[redacted\] \[experiments\/a\/.*blackbox.jsonl, unit 3\]/);

  await experiment('harvest a');
  expect(project.exists(report)).toBe(true);
  const promoted = await pan(['learn', 'promote', '--pattern', patterns[0].id, '--rule', 'Write the roadmap.']);
  expect(promoted).toMatchObject({ evidence: '3 on record in the experiment a', agents: ['pan-roadmapper'] });
});

test('an altered harvest holds up no other, and is mended by its slug once it is archived', async () => {
  const { experiment, pan, project } = await prepared();
  await experiment('new b --idea idea.md');
  await experiment('run a', { MANNER: 'idle' });
  await experiment('run b', { MANNER: 'crashing' });
  const [{ archived_as }] = (await experiment('harvest --all --prune')).harvests;
  const idIn = async (slug) => (await pan(['learn', '--experiment', slug])).patterns[0].id;
  const [a, b] = [await idIn('a'), await idIn('b')];
  project.write({
    'experiments/a/learnings/suggestions.md': `---\nsuggestions: [{ pattern: ${a}, agent: pan-planner, rule: Work. }]\n---\n`,
    'experiments/a/planning/experiment.json': '{}',
  });
  const promote = (...flags) => pan(['learn', 'promote', '--pattern', ...flags]);
  expect(await promote(b, '--rule', 'Stay up.')).toMatchObject({
    uncounted: [expect.stringMatching(/^experiments.a /)],
  });
  expect((await promote(a)).error.code).toBe('harvest_altered');

  const name = basename(archived_as);
  expect(await experiment('list')).toMatchObject({ experiments: [], archived: 2 });
  expect((await experiment('status a')).error.message).toContain(name);
  for (const typed of ['a', name])
    expect((await experiment(`harvest ${typed}`)).harvests).toMatchObject([{ folder: 'experiments/a' }]);
  expect(await promote(a)).toMatchObject({ rule: 'Work.', uncounted: [] });
});
