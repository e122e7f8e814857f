import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import {
  bareArms,
  check,
  compare,
  file,
  live,
  promptArms,
  record,
  renderReport,
  replay,
  run,
  score,
  write,
} from '../src/index.ts';
import { greeter, PROMPT, vendor } from './greeter.ts';

const once = { controls: false };

test('a recording replays for free, and an edit is drift that never reaches the vendor', async () => {
  const [{ double, paid }, dir, scenario] = [await vendor(), createFolder().root, greeter()];
  const recorded = await run([scenario], { model: record({ ...paid, dir }) });
  expect(score(recorded)).toMatchObject({ ok: true, usd: 1, rows: [{ model: 'live', standing: 'undecided' }] });
  const replayed = await run([scenario], { model: replay(dir), repeat: 2, ...once });
  expect(score(replayed)).toMatchObject({ ok: true, rows: [{ model: 'replayed', counts: { passed: 2 } }] });

  const [edited] = promptArms('agents/greeter.md', PROMPT.replace('brief', 'wordy'));
  const drifted = score(await run([scenario], { model: replay(dir), arms: [edited], ...once }));
  expect([drifted.ok, drifted.rows[0].rate, double.exchanges.length]).toEqual([false, undefined, 1]);
  expect(renderReport(drifted)).toContain(`Drift in greeter: agents/greeter.md has changed since the recording.
  - Be brief.
  + Be wordy. (line 3)`);
});

test('a cassette that cannot be written is an error of its trial alone', async () => {
  const dir = createFolder({ 'greets/no-host/0.json/in-the-way': '' }).root;
  const log = await run([greeter()], { model: record({ ...(await vendor()).paid, dir }), repeat: 2, ...once });
  expect(log.trials).toMatchObject([
    { status: 'error', reason: expect.stringContaining('0.json') },
    { status: 'passed' },
  ]);
});

test("a spent budget is the run's error, not the product's failure, and ends a sequential run", async () => {
  const { paid } = await vendor();
  const log = await run([greeter()], { model: live({ ...paid, maxUsd: 2 }), untilDecided: true, ...once });
  expect(log.trials.map(({ status }) => status)).toEqual(['passed', 'passed', 'error', 'error', 'error']);
  expect(score(log)).toMatchObject({ ok: false, usd: 2, rows: [{ rate: { value: 1 } }] });
});

test('a paid scenario is not measured by its script, and the report gives the command', async () => {
  const scenarios = [
    { ...greeter(), paid: true },
    { ...greeter(), id: 'unscripted', paid: true, script: undefined },
  ];
  const scored = score(await run(scenarios));
  expect(scored.ok).toBe(true);
  const report = renderReport(scored);
  expect(report).toMatch(/greets +scripted +1\/1.*\nunscripted +no model +not measured/);
  expect(report).toMatch(/is not measured for greets, unscripted.*\n.*pan harness run .*--max-usd/);
  expect(score(await run(scenarios.slice(1))).ok).toBe(false);
});

test('a candidate prompt runs against the current one and none, until both are decided', async () => {
  const { paid } = await vendor();
  const scenario = { ...greeter('You greet.\n'), checks: [file('answer', { contains: 'Hello' })] };
  const arms = promptArms('agents/greeter.md', 'You greet.\nBe warm.\n');
  const log = await run([scenario], { model: live({ ...paid, maxUsd: 100 }), arms, untilDecided: true, ...once });
  expect(compare(log)).toMatchObject([
    { against: 'current', verdict: 'better', pairs: { wins: 8, losses: 0 }, models: ['live'] },
    { against: 'deletion', verdict: 'better' },
  ]);
  expect([log.trials.length, score(log).ok]).toEqual([24, true]);
});

test('the bare arm has the same seed and checks, and no product', async () => {
  const bare = { steps: [write({ answer: 'Go away' })] };
  const seeded = check('seeded', ({ project }) => project.exists('goal'));
  const scenario = { ...greeter(), seed: { goal: '' }, bare, checks: [seeded, greeter().checks[0]] };
  const log = await run([scenario], { arms: bareArms(), repeat: 2, ...once });
  expect(
    log.trials.map(({ arm, product, checks }) => [arm, Boolean(product), checks.map(({ status }) => status).join()]),
  ).toEqual([
    ['product', true, 'passed,passed'],
    ['bare', false, 'passed,failed'],
    ['bare', false, 'passed,failed'],
    ['product', true, 'passed,passed'],
  ]);
  expect(compare(log)).toMatchObject([{ verdict: 'undecided', metrics: { turns: { value: 1 } } }]);
  await expect(run([greeter()], { arms: bareArms() })).rejects.toThrow('how a bare host is given its goal');
});
