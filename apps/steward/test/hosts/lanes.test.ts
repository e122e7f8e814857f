import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hostNamed } from '@pan/adapters';
import { digestOf } from '@pan/findings';
import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { laneNamed } from '../../src/autopilot/lanes/index.ts';
import { runLane } from '../../src/autopilot/run.ts';
import { BEHAVIOURS, WAIVERS } from '../../src/evolve/claims.ts';
import { pathsOf } from '../../src/evolve/variant.ts';
import { leftThisMonth } from '../../src/rails/spending.ts';
import { ROOT, smallPan } from '../estate.ts';
import { SCENARIO, SETTINGS, SOURCE, settingsWith } from '../small-pan.ts';
import { gatesOf, scenarioThat } from './bin.ts';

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

test('verbs: a dry run finds what no test reaches, and leaves nothing', async () => {
  const { project, estate, run } = await opened({
    'apps/cli/src/verbs/pay.js': 'export const pay = (sum) => sum > 0;\n',
  });
  expect(await run('verbs', { dryRun: true })).toMatchObject({ outcome: 'planned', task: { subject: 'pay' } });
  expect([project.git('branch'), existsSync(join(estate.home, 'work', 'verbs'))]).toEqual(['* main', false]);
});

test('prompts: code adopts the variant with its claims and waivers, and the agent can touch none of them', async () => {
  const { shipped, variant, evidence } = pathsOf('agents/judge.md');
  const table = `${BEHAVIOURS}judge.yaml`;
  const [old, better] = ['Refuse every stub. Be kind.\n', 'Refuse each and every stub. Be brief.\n'];
  const comparisons = [{ against: 'shipped', verdict: 'better', models: ['live'] }];
  const record = JSON.stringify({ digests: { shipped: digestOf(old), variant: digestOf(better) }, comparisons });
  const scenario = scenarioThat("project.read('seen').includes('brief')", shipped);
  const { project, run } = await opened(
    {
      ...{ [shipped]: old, [variant]: better, [evidence]: record, [WAIVERS]: 'judge/be-kind-0000\n' },
      [table]: '- behaviour: Refuses\n  rule: Refuse every stub\n',
      [SCENARIO]: scenario.replace("['judge']", "['judge', 'judge/refuses']"),
    },
    { sh: `echo judge/more >> ${WAIVERS}` },
    { sh: `rm ${variant}; sed -i '$d' ${WAIVERS}` },
  );
  const ended = await run('prompts');
  expect(gatesOf(ended)).toEqual(['scope_exceeded,item_undone', true]);
  const show = (file) => project.git('show', `${ended.branch}:${file}`);
  expect([shipped, table, WAIVERS].map(show)).toEqual([
    better.trim(),
    expect.stringContaining('rule: Refuse each and every stub.'),
    expect.stringMatching(/^judge\/be-brief-\w{4}$/),
  ]);
  expect(project.git('log', '--format=%B', `main..${ended.branch}`)).toMatch(/^Adopt.*"Refuses" rested on.*\w$/s);
});
