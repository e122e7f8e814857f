import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hostNamed } from '@pan/adapters';
import { digestOf } from '@pan/findings';
import { createFolder } from '@pan/fixtures';
import { addToLedger } from '@pan/harness';
import { expect, test } from 'vitest';
import { laneNamed } from '../../src/autopilot/lanes/index.ts';
import { runLane } from '../../src/autopilot/run.ts';
import { pathsOf } from '../../src/evolve/variant.ts';
import { leftThisMonth } from '../../src/rails/spending.ts';
import { logOf, ROOT, smallPan } from '../estate.ts';
import { SCENARIO, SETTINGS, SMALL_PAN, SOURCE, settingsWith, testOf } from '../small-pan.ts';

const RESULT = JSON.stringify({ type: 'result', subtype: 'success', result: 'Done.', total_cost_usd: 1 });
const BROKEN_PAGE = { 'docs/cart.md': 'See [the cart](gone.js).\n' };
const MENDED_PAGE = { files: { 'docs/cart.md': `See [the cart](../${SOURCE}).\n` } };

/** Every lane is open, and a script stands in for the host. Each session writes `files` and runs `sh`, for a dollar. */
async function opened(seed, ...turns) {
  const product = ['cli', 'installer'].map((app) => join(ROOT, 'apps', app));
  const pan = await smallPan({ [SETTINGS]: settingsWith({ unlock_after: 0, product }), ...seed });
  let sessions = 0;
  const launch = ({ env }) => {
    const { files, sh = '' } = turns[sessions++] ?? turns.at(-1);
    const argv = ['sh', '-c', `cp -R "$0"/. .\n${sh}\ncat`, createFolder(files).root, pan.project.root];
    return { argv, env, stdin: `${RESULT}\n` };
  };
  const host = { name: 'claude', launch, readResult: hostNamed('claude').readResult };
  const run = (lane, options) => runLane(pan.estate, laneNamed(lane), { host, maxUsd: 5, seed: 1, ...options });
  return { ...pan, run };
}

const gatesOf = ({ run }) =>
  run.units.flatMap(({ step, ok, reasons }) => (step === 'gate' ? ok || reasons.map(({ code }) => code).join() : []));

const scenarioThat = (condition, file) => `import { readFileSync } from 'node:fs';
import assert from 'node:assert';
export const cart = {
  id: 'cart',
  covers: ['judge'],
  steps: [({ project }) => project.write({ seen: readFileSync(new URL('../../../${file}', import.meta.url)) })],
  checks: [{ kind: 'custom', name: 'holds', test: ({ project }) => assert.ok(project.exists('seen') && ${condition}) }],
  controls: [{ id: 'unseen', steps: [] }],
};
`;

test('docs: the kill switch ends a session, the next run goes on, and only a flag pushes', async () => {
  const hanging = { sh: 'mkdir -p "$1/.planning"; touch "$1/.planning/STOP"; while :; do sleep 1; done' };
  const seed = { ...BROKEN_PAGE, 'docs/till.md': BROKEN_PAGE['docs/cart.md'] };
  const till = { files: { 'docs/till.md': MENDED_PAGE.files['docs/cart.md'] } };
  const { project, estate, run } = await opened(seed, hanging, MENDED_PAGE, till);
  const origin = createFolder();
  origin.git('init', '--quiet', '--bare');
  project.git('remote', 'add', 'origin', origin.root);

  const stopped = await run('docs');
  expect([stopped.outcome, stopped.run.stop_reason]).toEqual(['unfinished', 'aborted']);
  project.write({ '.planning/STOP': null });
  expect(await run('docs')).toMatchObject({ outcome: 'passed', branch: stopped.branch });
  expect(origin.git('branch')).toBe('');

  const { branch } = await run('docs', { push: true });
  expect(origin.git('branch').trim()).toBe(branch);
  expect(await run('docs')).toEqual({ outcome: 'idle' });
  expect(await leftThisMonth(estate, 10)).toBe(8);
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('work that stays out of bounds stops at the cap, and in the end leaves no branch to merge', async () => {
  const { project, run } = await opened(BROKEN_PAGE, { ...MENDED_PAGE, sh: `rm -f ${SCENARIO}` });
  expect((await run('docs', { maxUsd: 1 })).run.stop_reason).toBe('budget_usd');

  const ended = await run('docs', { push: true });
  expect(gatesOf(ended)).toEqual(['scope_exceeded', 'scope_exceeded', 'scope_exceeded']);
  expect([ended.outcome, ended.pushed, existsSync(ended.dossier)]).toEqual(['refused', false, true]);
  expect(project.git('branch', '--list', ended.branch)).toBe('');
  expect(await run('docs')).toEqual({ outcome: 'idle' });
});

test('surface: naming a function is not enough', async () => {
  const testing = (body) => ({ files: { 'packages/cart/test/tip.test.js': testOf(body) } });
  const { run } = await opened(
    { [SOURCE]: `${SMALL_PAN[SOURCE]}export function tip(total) {\n  return total / 10;\n}\n` },
    testing("assert.strictEqual(typeof cart.tip, 'function');"),
    testing('assert.strictEqual(cart.tip(20), 2);'),
  );
  expect(gatesOf(await run('surface'))).toEqual([expect.stringContaining('item_undone'), true]);
});

test('verbs: a dry run finds what no test reaches, and leaves nothing', async () => {
  const { project, estate, run } = await opened({
    'apps/cli/src/verbs/pay.js': 'export const pay = (sum) => sum > 0;\n',
  });
  expect(await run('verbs', { dryRun: true })).toMatchObject({ outcome: 'planned', task: { subject: 'pay' } });
  expect([project.git('branch'), existsSync(join(estate.home, 'work', 'verbs'))]).toEqual(['* main', false]);
});

test('findings: the scenario itself has to pass', async () => {
  const page = (text) => ({ files: { 'docs/tip.md': text } });
  const seed = { [SCENARIO]: scenarioThat("project.read('seen').includes('tip')", 'docs/tip.md'), 'docs/tip.md': '' };
  const { project, run } = await opened(seed, page('Soon.\n'), page('Leave a tip.\n'));
  await addToLedger(project.root, logOf('cart', 'failed'));
  expect(gatesOf(await run('findings'))).toEqual(['scenario_failed', true]);
});

test('prompts: only the very text that was measured is adopted', async () => {
  const { shipped, variant, evidence } = pathsOf('agents/judge.md');
  const [old, better] = ['Judge.\n', 'Judge well.\n'];
  const comparisons = [{ against: 'shipped', verdict: 'better', models: ['live'] }];
  const record = JSON.stringify({ digests: { shipped: digestOf(old), variant: digestOf(better) }, comparisons });
  const { run } = await opened(
    { [SCENARIO]: scenarioThat('true', shipped), [shipped]: old, [variant]: better, [evidence]: record },
    { files: { [shipped]: 'Judge very well.\n' }, sh: `rm ${variant}` },
    { files: { [shipped]: better } },
  );
  expect(gatesOf(await run('prompts'))).toEqual(['item_undone', true]);
});
