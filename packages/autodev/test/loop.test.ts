import { createRepo } from '@pan/fixtures';
import { openProject } from '@pan/workflow';
import { expect, test } from 'vitest';
import { runAutodev } from '../src/index.ts';

const PHASE = '.planning/phases/01-double';
const ROADMAP = '- [ ] **Phase 1: Double**\n\n### Phase 1: Double\n**Goal:** Numbers double\n';
const START = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
  '.planning/roadmap.md': ROADMAP,
};

const PLANNED = {
  [`${PHASE}/01-01-plan.md`]:
    '---\nfiles_modified: [double.js, double.test.js]\nmust_haves:\n  truths:\n    - { truth: It doubles, test: "double.test.js::doubles" }\n---\n',
};
const built = (factor, status = 'complete') => ({
  'double.js': `export const double = (n) => n * ${factor};\n`,
  'double.test.js':
    "import assert from 'node:assert';\nimport test from 'node:test';\nimport { double } from './double.js';\ntest('doubles', () => assert.equal(double(2), 4));\n",
  [`${PHASE}/01-01-summary.md`]: `---\nstatus: ${status}\n---\n`,
});
const verified = (status = 'passed') => ({ [`${PHASE}/01-verification.md`]: `---\nstatus: ${status}\n---\n` });

const WRITER = `for (const [file, text] of Object.entries(JSON.parse(fs.readFileSync(0, 'utf8')))) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}`;

/** A scripted host. Each command has a list of turns, of which the last repeats. A turn is files, or code to run. */
function scripted({ plan = [PLANNED], exec = [built(2)], verify = [verified()] } = {}) {
  const turns = { 'plan-phase': plan, 'exec-phase': exec, 'verify-phase': verify };
  const requests = [];
  return {
    name: 'scripted',
    requests,
    launch(request) {
      const earlier = requests.filter(({ command }) => command === request.command).length;
      const turn = turns[request.command][earlier] ?? turns[request.command].at(-1);
      requests.push(request);
      return {
        argv: [process.execPath, '--eval', typeof turn === 'string' ? turn : WRITER],
        env: request.env,
        stdin: JSON.stringify(turn),
      };
    },
    readResult: ({ exitCode }) => ({ ok: exitCode === 0, text: 'Done.', error: 'The host broke.', costUsd: 1 }),
  };
}

const run = async (project, host, options) =>
  runAutodev(await openProject({ cwd: project.root }), { host, ...options });
const stepsOf = ({ units }) => units.map(({ step, ok }) => (ok ? step : `${step}!`)).join(' ');

test("hands a refusal to a fresh attempt, commits on its own branch and leaves the user's files alone", async () => {
  const project = createRepo(START).write({ 'notes.txt': 'mine' });
  const main = project.git('rev-parse', 'main');
  const host = scripted({ exec: [built(3), built(2)] });
  const result = await run(project, host);

  expect(stepsOf(result)).toBe('plan execute verify gate! execute verify gate');
  expect(result).toMatchObject({
    stop_reason: 'complete',
    cost_usd: 5,
    branch: project.git('branch', '--show-current'),
  });
  expect(host.requests[3].notes).toMatch(/tests_failed {2}double\.test\.js:4/);
  expect(host.requests.every(({ env }) => env.PAN_UNATTENDED === '1')).toBe(true);
  expect(project.git('rev-parse', 'main')).toBe(main);
  expect(project.git('show', 'HEAD:.planning/roadmap.md')).toContain('[x]');
  expect(project.git('status', '--short')).toBe('?? notes.txt');
});

test('a host that ticks the box and builds nothing completes nothing', async () => {
  const project = createRepo(START);
  const result = await run(project, scripted({ exec: [{ '.planning/roadmap.md': ROADMAP.replace('[ ]', '[x]') }] }));
  expect([result.stop_reason, stepsOf(result)]).toEqual(['breaker', 'plan execute gate! execute gate! execute gate!']);
  expect(project.read('.planning/roadmap.md')).toBe(ROADMAP);
});

test('the planner cannot turn the verifier off', async () => {
  const host = scripted({ plan: [{ ...PLANNED, '.planning/config.json': '{ "workflow": { "verifier": false } }' }] });
  const { stop_reason, units } = await run(createRepo(START), host);
  expect(stop_reason).toBe('breaker');
  expect(units.at(-1).reasons.map(({ code }) => code)).toContain('policy_changed');
});

test.each([
  ['no_progress', { plan: [{}] }, {}, 'plan plan plan'],
  ['needs_human', { verify: [verified('human_needed')] }, {}, 'plan execute verify gate!'],
  ['spec_conflict', { exec: [built(2, 'BLOCKED_SPEC_CONFLICT')] }, {}, 'plan execute'],
  ['host_error', { exec: ['process.exit(1)'] }, {}, 'plan execute!'],
  ['timeout', { plan: ['setInterval(() => {}, 1000)'] }, { unitTimeoutMs: 300 }, 'plan!'],
  ['budget_usd', {}, { maxUsd: 2 }, 'plan execute'],
])('stops with %s', async (reason, turns, options, steps) => {
  const result = await run(createRepo(START), scripted(turns), options);
  expect([result.stop_reason, stepsOf(result)]).toEqual([reason, steps]);
});

test('an interrupted run goes on where it stopped', async () => {
  const project = createRepo(START);
  const interrupt = new AbortController();
  const onEvent = ({ type, step }) => type === 'unit-started' && step === 'verify' && interrupt.abort();
  expect((await run(project, scripted(), { signal: interrupt.signal, onEvent })).stop_reason).toBe('aborted');
  expect(stepsOf(await run(project, scripted()))).toBe('verify gate');
});

test('will not start over uncommitted edits', async () => {
  const project = createRepo(START).write({ 'package.json': '{}' });
  await expect(run(project, scripted())).rejects.toMatchObject({ code: 'uncommitted_changes' });
  expect(project.git('branch', '--show-current')).toBe('main');
});
