import { createRepo } from '@pan/fixtures';
import { CostLedger } from '@pan/usage';
import { openProject } from '@pan/workflow';
import { expect, test } from 'vitest';
import { previewAutodev, readRun, replayRun } from '../src/index.ts';
import {
  built,
  endOf,
  fakeClock,
  HANG,
  PHASE,
  planned,
  ROADMAP,
  result,
  run,
  START,
  scripted,
  verified,
} from './scripted.ts';

const recordOf = (project) => readRun(project.path('.planning'));

test('hands a refusal to a fresh attempt, on its own branch, and a replay decides the same', async () => {
  const project = createRepo(START).write({ 'mine.js': 'export function f() {\n  process.exit(0);\n}\n' });
  const main = project.git('rev-parse', 'main');
  const invents = { files: built('01', { factor: '3' }), prints: result({ result: 'All 412 tests pass.' }) };
  const host = scripted({ exec: [invents, { files: built() }] });
  const ended = await run(project, host);

  expect(endOf(ended)).toBe('plan execute verify gate! execute verify gate > complete');
  expect(ended).toMatchObject({ cost_usd: 5, branch: project.git('branch', '--show-current') });
  expect(ended.units[1]).toMatchObject({
    argv: expect.arrayContaining(['sh']),
    start_commit: ended.units[0].end_commit,
    end_commit: ended.units[2].start_commit,
    exit_code: 0,
    cost_usd: 1,
  });
  expect(ended.units[3].failure).toBe('assertion');
  expect(host.requests[3].notes).toMatch(/tests_failed {2}m01\.test\.js:4/);
  expect(host.requests.map(({ maxUsd }) => maxUsd)).toEqual([50, 49, 48, 47, 46]);
  expect(host.requests.every(({ env, autonomy }) => env.PAN_UNATTENDED && autonomy === 'workspace')).toBe(true);
  expect(project.git('rev-parse', 'main')).toBe(main);
  expect(project.git('show', 'HEAD:.planning/roadmap.md')).toContain('[x]');
  expect(project.git('status', '--short')).toBe('?? mine.js');
  expect((await new CostLedger(project.path('.planning/metrics/cost.jsonl')).total({ run: ended.run })).usd).toBe(5);

  const replay = replayRun(await recordOf(project));
  expect([replay.ok, replay.decisions.length]).toEqual([true, 8]);
  project.replace(`.planning/autodev/${ended.run}/blackbox.jsonl`, '"cost_usd":1,', '"cost_usd":60,');
  expect(replayRun(await recordOf(project)).decisions[1]).toMatchObject({
    same: false,
    replayed: { reason: 'budget_usd' },
  });

  expect(await run(project, host)).toMatchObject({ stop_reason: 'complete', run: null, units: [] });
});

const failure = (text, more) => ({ prints: result({ is_error: true, result: text, ...more }) });

test.each([
  ['plan plan plan > no_progress', { plan: [{}] }],
  ['plan execute execute execute > no_progress', { exec: [{}] }],
  ['plan execute > spec_conflict', { exec: [{ files: built('01', { status: 'BLOCKED_SPEC_CONFLICT' }) }] }],
  ['plan execute > needs_human', { plan: [{ files: planned('01', 'autonomous: false') }], exec: [{}] }],
  ['plan execute verify gate! > needs_human', { verify: [{ files: verified('human_needed') }] }],
  ['plan! plan! > host_error', { plan: [{ sh: 'exit 1' }] }],
  ['plan! > host_error', { plan: [failure('Invalid API key')] }],
  ['plan! > timeout', { plan: [{ sh: HANG }] }, { unitTimeoutMs: 100 }],
  ['plan execute > budget_usd', {}, { maxUsd: 2 }],
  ['plan > budget_usd', {}, { maxUsdDay: 1 }],
  ['plan > max_units', {}, { maxUnits: 1 }],
  ['plan! > aborted', { plan: [{ sh: `touch .planning/STOP; ${HANG}` }] }],
])('%s', async (end, script, options) => {
  const project = createRepo(START);
  expect(endOf(await run(project, scripted(script), options))).toBe(end);
  expect(project.read('.planning/roadmap.md')).toBe(ROADMAP);
  expect(replayRun(await recordOf(project)).ok).toBe(true);
});

test('a summary and a verification with no work behind them trip the breaker, on a better model the third time', async () => {
  const host = scripted({
    exec: [{ files: { [`${PHASE}/01-01-summary.md`]: '---\nstatus: complete\n---\n412 tests pass.' } }],
  });
  const ended = await run(createRepo({ ...START, ...planned() }), host);
  expect(endOf(ended)).toBe(`${'execute verify gate! '.repeat(3)}> breaker`);
  expect(host.requests.map(({ env }) => env.PAN_ATTEMPT).join('')).toBe('111121');
});

test("a run's spend outlasts its stop, and a configured cap outlasts an agent's edit", async () => {
  const project = createRepo({ ...START, '.planning/config.json': '{ "budget": { "max_usd_run": 1 } }' });
  const host = scripted({
    plan: [{ files: { ...planned(), '.planning/config.json': '{ "budget": { "max_usd_run": 99 } }' } }],
  });
  expect(endOf(await run(project, host))).toBe('plan > budget_usd');
  expect(endOf(await run(project, host))).toBe('plan > budget_usd');
  project.git('switch', 'main');
  expect(endOf(await run(project, host, { maxUsd: 2 }))).toBe('plan execute > budget_usd');
});

test('stops when a phase costs more than nine in ten before it did, and goes on when asked again', async () => {
  const earlier = ['11', '12', '13', '14', '15'];
  const roadmap = earlier.map((phase) => `- [x] **Phase ${phase}: Earlier**\n`).join('') + ROADMAP;
  const project = createRepo({ ...START, '.planning/roadmap.md': roadmap });
  const ledger = new CostLedger(project.path('.planning/metrics/cost.jsonl'));
  const tokens = { input: 1, output: 1, cache_read: 0, cache_write: 0 };
  for (const phase of earlier) {
    const usage = {
      session: phase,
      at: '2020-01-01T00:00:00Z',
      agent: 'main',
      model: 'm',
      tokens,
      requests: 1,
      usd: 0.5,
    };
    await ledger.book('claude', [usage], { phase });
  }
  expect(endOf(await run(project, scripted()))).toBe('plan > forecast_exceeded');
  expect(endOf(await run(project, scripted()))).toBe('plan execute > forecast_exceeded');
});

test('a model with no price is not free', async () => {
  const usage = { inputTokens: 3e6, outputTokens: 0, cacheReadInputTokens: 0, cacheCreationInputTokens: 0 };
  const prints = result({ total_cost_usd: undefined, modelUsage: { 'home-made': usage } });
  const script = { plan: [{ prints }] };
  const capped = await run(createRepo(START), scripted(script), { maxUsd: 1000 });
  expect([endOf(capped), capped.message]).toEqual([
    'plan > budget_usd',
    expect.stringContaining('home-made is unpriced'),
  ]);
  const usual = await run(createRepo(START), scripted(script));
  expect(endOf(usual)).toBe('plan plan > budget_usd');
  expect(usual.units[0]).toMatchObject({ assumed_usd: 30, unpriced: ['home-made'] });
  expect(usual.units[0]).not.toHaveProperty('cost_usd');
});

test('ends a session that runs past the cap on a host that keeps none', async () => {
  const step = JSON.stringify({
    type: 'step_finish',
    part: {
      reason: 'tool-calls',
      cost: 3,
      tokens: { input: 1, output: 1, reasoning: 0, cache: { read: 0, write: 0 } },
    },
  });
  const ended = await run(createRepo(START), scripted({ plan: [{ sh: `echo '${step}'; ${HANG}` }] }, 'opencode'), {
    maxUsd: 2,
  });
  expect([endOf(ended), ended.cost_usd]).toEqual(['plan! > budget_usd', 3]);
});

test('waits for a rate limit to reset, and does not count it as an attempt', async () => {
  const clock = fakeClock();
  const resetsAt = Math.floor(clock.now() / 1000) + 7200;
  const event = JSON.stringify({ type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt } });
  const limited = failure('Limit reached', { api_error_status: 429 });
  const host = scripted({ plan: [{ prints: `${event}\n${limited.prints}` }, limited, {}] });
  expect(endOf(await run(createRepo(START), host, { clock }))).toBe('plan! plan! plan plan plan > no_progress');
  expect([clock.now(), clock.naps.length]).toEqual([resetsAt * 1000 + 30_000, 2]);
});

test('--until stops after its phase, and a dry run says so and writes nothing', async () => {
  const roadmap = `- [x] **Phase 0: Done**\n${ROADMAP}`;
  const project = createRepo({ ...START, '.planning/roadmap.md': roadmap, ...planned('01'), ...planned('02') });
  const host = scripted();
  const preview = await previewAutodev(await openProject({ cwd: project.root }), { host });
  expect(preview.phases).toEqual([{ phase: '1', name: 'Sums', planned: true, batches: [['01-01', '01-02']] }]);
  expect(await run(project, host, { until: '0' })).toMatchObject({ stop_reason: 'complete', units: [] });
  expect([host.requests, project.git('status', '--short', '--ignored'), project.git('branch')]).toEqual([
    [],
    '',
    '* main',
  ]);
  await expect(run(project, host, { until: '7' })).rejects.toMatchObject({ code: 'unknown_phase' });
});

test.each([{ maxUsd: -1 }, { unitTimeoutMs: 0 }, { maxUnits: 1.5 }, { parallel: 0 }])('refuses %j', async (options) => {
  await expect(run(createRepo(START), scripted(), options)).rejects.toMatchObject({ code: 'usage' });
});

test('keeps secrets off the record', async () => {
  const [shaped, plain] = [`ghp_${'aB3d'.repeat(9)}`, 'correct horse battery'];
  const project = createRepo(START);
  const host = scripted({ plan: [failure(`401 for ${shaped} and ${plain}`)] });
  const ended = await run(project, host, { env: { SHOP_PASSWORD: plain } });
  expect(ended.message).toContain('401 for [redacted] and [redacted]');
  expect(JSON.stringify(await recordOf(project))).not.toMatch(/ghp_|horse/);
});

test('takes its work from any source', async () => {
  const answers = [];
  const source = {
    name: 'questions',
    next: (_, { all }) =>
      all.length > 0
        ? { do: 'stop', reason: 'complete', message: '' }
        : { do: 'run', jobs: [{ phase: 'q', step: 'plan' }] },
    takeStock: async (_, { text }) => answers.push(text) > 0,
    open: () => ({
      observe: async () => null,
      assign: async () => ({
        command: 'plan-it',
        args: [],
        agent: 'pan-planner',
        readOnly: true,
        planned: [],
        subject: 'Ask',
      }),
    }),
  };
  const [project, host] = [createRepo(START), scripted({ plan: [{}] })];
  expect(endOf(await run(project, host, { source }))).toBe('plan > complete');
  expect([answers, host.requests[0].autonomy]).toEqual([['Done.'], 'read-only']);
  expect(replayRun(await recordOf(project), { questions: source.next }).ok).toBe(true);
});

test.each([
  [1, 'execute verify gate! > breaker', '11'],
  [4, `${'execute verify gate! '.repeat(4)}> breaker`, '11112121'],
])('with a limit of %i, the breaker trips at that refusal', async (maxRounds, end, attempts) => {
  const host = scripted({ exec: [{ files: { [`${PHASE}/01-01-summary.md`]: '---\nstatus: complete\n---\n' } }] });
  const project = createRepo({ ...planned(), '.planning/roadmap.md': ROADMAP });
  expect(endOf(await run(project, host, { maxRounds }))).toBe(end);
  expect(host.requests.map(({ env }) => env.PAN_ATTEMPT).join('')).toBe(attempts);
  expect(replayRun(await recordOf(project)).ok).toBe(true);
});
