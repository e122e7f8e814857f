import { chmodSync, existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { createFolder } from '@pan/fixtures';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  check,
  command,
  defineScenario,
  exec,
  file,
  renderReport,
  run,
  score,
  session,
  testScenario,
  wire,
  wireCount,
  write,
} from '../src/index.ts';
import { greeter } from './greeter.ts';

const WRITES = {
  id: 'writes',
  steps: [write({ a: 'one two' })],
  checks: [file('a')],
  controls: [{ id: 'lost', steps: [] }],
};
const trialOf = async (changes, options) =>
  (await run([{ ...WRITES, ...changes }], { controls: false, ...options })).trials[0];
const stub = (name, value) => {
  vi.stubEnv(name, value);
  onTestFinished(vi.unstubAllEnvs);
};

testScenario(test, defineScenario(WRITES));

test('a product is tested against a script, and its control on a copy of its own', async () => {
  const log = await run([greeter()], { repeat: 2 });
  expect(log.trials.map(({ control, status }) => `${control?.id ?? 'trial'} ${status}`)).toEqual([
    ...['trial passed', 'unkind failed', 'no-op failed', 'trial passed'],
  ]);
  expect(log.trials[0]).toMatchObject({ model: 'scripted', metrics: { turns: 1, tokens: 1100 } });
  expect(score(log).ok).toBe(true);
});

test('each kind of check can pass and fail', async () => {
  const holding = [
    file('answer', { contains: ['Hello', /"text"/g], lacks: 'Bye' }),
    file('none', { exists: false }),
    command('echo out; exit 3', { exit: 3, equals: 'out' }),
    wire({ when: 'You greet', turn: 0, contains: 'In /', lacks: 'Hello', model: 'm' }),
    wireCount({ when: /greet/ }, 1),
    wireCount({ when: 'You judge' }, { max: 0 }),
    check('own', ({ last }) => last.exitCode === 0),
  ];
  const failing = [
    ...[
      file('none'),
      file('answer', { exists: false }),
      file('answer', { lacks: 'Hello' }),
      file('answer', { equals: '' }),
    ],
    ...[command('false'), command('echo out', { contains: 'in' })],
    ...[wire({ when: 'You judge', lacks: 'x' }), wire({ contains: 'Be rude' }), wire({ lacks: 'Be kind' })],
    ...[wire({ model: 'other' }), wire({ effort: 'low' }), wireCount({}, { min: 2 }), wireCount({}, 0)],
    ...[check('false', () => false), check('nothing found', () => null), check('expect', () => expect(1).toBe(2))],
  ];
  const { checks } = await trialOf({ ...greeter(), checks: [...holding, ...failing] });
  expect(checks.map(({ status }) => status)).toEqual([...holding.map(() => 'passed'), ...failing.map(() => 'failed')]);
});

test.each([
  ['a wrong exit code', { steps: [exec('echo why; exit 4')] }, 'failed', 'exited with 4, not 0. why'],
  ['a step that crashes', { steps: [() => null.x] }, 'error', 'Cannot read'],
  ['a check that crashes', { checks: [check('c', () => null.x)] }, 'error', 'c: Cannot read'],
  ['a missing program', { steps: [exec(['no-such-program'])] }, 'error', 'is not on the stage'],
  ['a step that hangs', { steps: [exec('sleep 600', { timeoutMs: 1 })] }, 'error', 'did not end'],
  ['a session without a host', { steps: [session('Go')] }, 'error', 'needs a host'],
  ['a program that the machine lacks', { programs: ['no-such-program'] }, 'skipped', 'needs `no-such-program`'],
])('%s', async (_, changes, status, reason) => {
  const log = await run([{ ...WRITES, ...changes }], { controls: false });
  expect(log.trials).toMatchObject([{ status, reason: expect.stringContaining(reason) }]);
  const { ok, rows } = score(log);
  expect([ok, rows[0].rate?.value]).toEqual([false, status === 'failed' ? 0 : undefined]);
});

test.each([
  ['that changes nothing', { id: 'c' }, 'Every check still passed'],
  ['whose edit finds nothing', { id: 'c', before: ({ project }) => project.replace('b', 'x', 'y') }, 'proves nothing'],
  ['whose own assertion fails', { id: 'c', before: () => expect(1).toBe(2) }, 'proves nothing'],
  ['that breaks another check', { id: 'c', steps: [], breaks: 'wire' }, 'not in a check named "wire"'],
])('a control %s leaves the run red', async (_, control, problem) => {
  const scored = score(await run([{ ...WRITES, controls: [control] }]));
  expect(scored).toMatchObject({
    ok: false,
    controls: [{ problem: expect.stringContaining(problem) }, { problem: undefined }],
  });
});

test('checks that hold when nothing is done are found out', async () => {
  const vacuous = { ...WRITES, checks: [file('b', { exists: false })], controls: [{ id: 'c', seed: { b: '' } }] };
  expect(score(await run([vacuous])).controls.map(({ problem }) => !problem)).toEqual([true, false]);
});

test.each([
  ['is missing', {}, '`unshare` is not on the PATH'],
  ['is refused', { unshare: '#!/bin/sh\necho Operation not permitted >&2; exit 1', ip: '' }, 'Operation not permitted'],
])('where unshare %s, a host is never started and nothing scores', async (_, programs, why) => {
  const bin = createFolder(programs);
  for (const name of Object.keys(programs)) chmodSync(bin.path(name), 0o755);
  stub('PATH', bin.root);
  const log = await run([{ ...WRITES, hosts: ['claude'] }]);
  expect(log.trials.map(({ status }) => status)).toEqual(['skipped', 'skipped', 'skipped']);
  const scored = score(log);
  expect([scored.ok, scored.rows[0].rate]).toEqual([false, undefined]);
  expect(renderReport(scored)).toMatch(new RegExp(`${why}[^]*Nothing was scored`));
});

test("nothing of this process's environment reaches a step, and no file outlasts the trial unless asked", async () => {
  stub('MY_TOKEN', 'mine');
  let root;
  const steps = [exec('env > a'), ({ project }) => (root = project.root)];
  expect(
    (await trialOf({ steps, checks: [file('a', { lacks: ['mine', `HOME=${process.env.HOME}\n`] })] })).status,
  ).toBe('passed');
  expect(existsSync(dirname(root))).toBe(false);
  const { folder } = await trialOf({ steps, checks: [file('b')] }, { keep: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  expect(existsSync(`${folder}/project/a`)).toBe(true);
});

test('an interrupted run keeps the trials that ended, and is not green', async () => {
  const stop = new AbortController();
  const log = await run([WRITES], { repeat: 5, controls: false, signal: stop.signal, onTrial: () => stop.abort() });
  expect([log.trials.length, log.interrupted, score(log).ok]).toEqual([1, true, false]);
});

test.each([
  [{ controls: [] }, 'has no control'],
  [{ checks: [] }, 'has no check'],
  [{ steps: [{ run: 'ls' }] }, 'needs `steps` to be a list of functions'],
  [{ id: '../up' }, 'needs `id` to be'],
  [{ host: 'claude' }, 'has the unknown field `host`'],
  [{ hosts: 'claude' }, 'needs `hosts` to be a list'],
  [{ controls: [{ id: 'a', step: [] }] }, 'unknown field `step` in a control'],
  [{ controls: [{ steps: [] }] }, 'needs `id` in a control'],
  [{ timeoutMs: Infinity }, 'up to 24 days'],
  [{ controls: [{ id: 'no-op' }] }, 'two controls with one id'],
  [{ hosts: ['vim'] }, 'no host named "vim"'],
  [{ target: 80 }, 'needs `target` to be a rate'],
])('a scenario with %o is refused', (changes, message) => {
  expect(() => defineScenario({ ...WRITES, ...changes })).toThrow(message);
});

test('a misspelt rule is refused, since it would pass', () => {
  expect(() => file('a', { contain: 'x' })).toThrow('unknown key "contain"');
  expect(() => wireCount({}, { atLeast: 1 })).toThrow('unknown key "atLeast"');
});

test('a step that never ends is an error at the time limit, and yields to an abort', async () => {
  const never = new Promise(() => {});
  expect(await trialOf({ steps: [() => never], timeoutMs: 1 })).toMatchObject({
    status: 'error',
    reason: expect.stringContaining('did not end'),
  });
  const stop = new AbortController();
  const steps = [() => stop.abort() ?? never];
  expect(await run([{ ...WRITES, steps }], { signal: stop.signal })).toMatchObject({ interrupted: true });
});

test('a command that the shell cannot find is an error, so a mistyped control proves nothing', async () => {
  expect(await trialOf({ steps: [exec('no-such-program')] })).toMatchObject({ status: 'error' });
});
