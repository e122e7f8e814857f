import { createRepo } from '@pan/fixtures';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pan, panJson } from './pan.ts';

// Plain objects, so that the file needs no package.
const SCENARIOS = `import assert from 'node:assert';
await 0;
const scenario = (id, isGood) => ({
  id,
  steps: [({ project, seed }) => project.write({ out: isGood(seed) ? 'good' : 'bad' })],
  checks: [{ kind: 'custom', name: 'is good', test: ({ project }) => assert.ok(project.exists('out') && project.read('out') === 'good', 'It is bad.') }],
  controls: [{ id: 'idle', steps: [] }],
  bare: { steps: [] },
});
export const steady = scenario('steady', () => true);
export default [steady, scenario('moody', (seed) => seed !== 2)];
`;

const project = () => createRepo({ 'evals/two.scenario.mjs': SCENARIOS, 'evals/helper.mjs': 'throw 1' });

test('a run is reported, kept in a ledger that git ignores, and scored again', async () => {
  const repo = project();
  const ran = await pan(repo.path('evals'), ['harness', 'run', '--repeat', '2']);
  expect(ran.exitCode).toBe(1);
  expect(ran.stdout).toMatch(
    /steady +no model +2\/2.*passed\nmoody +no model +1\/2.*flaky\n\nmoody: failed, seed 2\n +is good: It is bad/,
  );
  expect(ran.stdout).toContain('4 of 4 controls turned red');
  expect(repo.git('status', '--porcelain')).toBe('');

  const again = await pan(repo.root, ['harness', 'report', '--junit', 'out/junit.xml', '--html', 'out/report.html']);
  expect(again).toMatchObject({ exitCode: 1, stdout: ran.stdout });
  expect(repo.read('out/junit.xml')).toContain('tests="6" failures="1"');
  expect(repo.read('out/report.html')).toContain('<svg');
});

test('shards merge into the whole, and two runs compare', async () => {
  const { root } = project();
  const run = ['harness', 'run', 'evals', '--scenario', 'steady', '--repeat', '2', '--no-controls'];
  for (const index of [1, 2]) await pan(root, [...run, '--shard', `${index}/2`, '--out', `${index}.json`]);
  const merged = await panJson(root, ['harness', 'merge', '1.json', '2.json', '--out', 'all.json']);
  expect(merged).toMatchObject({ exitCode: 0, json: { rows: [{ counts: { passed: 2 } }] } });
  const { json } = await panJson(root, ['harness', 'compare', 'all.json', merged.json.run.id.slice(0, 8)]);
  expect(json.comparisons).toMatchObject([{ pairs: { both: 2 }, verdict: 'undecided' }]);
});

test('compare --bare runs until it is decided', async () => {
  const { exitCode, stdout } = await pan(project().root, ['harness', 'compare', '--bare', '--scenario', 'steady']);
  expect(stdout).toMatch(/product is better than bare.*\n +8 won, 0 lost, 0 tied; sequential test/);
  expect(exitCode).toBe(0);
});

test.each([
  ['run --record', 'needs --upstream and --max-usd and an API key in PAN_HARNESS_API_KEY'],
  ['run --replay --max-usd 1', 'A replay asks no model'],
  ['run --scenario other', 'Choose from: steady, moody'],
  ['run evals/helper.mjs', 'could not be loaded'],
  ['run nowhere', 'There is no'],
  ['run --repeat 1.5', 'repeat cannot be 1.5'],
  ['run --host vim', 'no host named "vim"'],
  ['report', 'The ledger has no run'],
  ['report evals/helper.mjs', 'is not the log of a run'],
  ['compare', 'not clear what to compare'],
  ['merge', 'nothing to merge'],
])('harness %s is bad usage', async (line, message) => {
  vi.stubEnv('PAN_HARNESS_API_KEY', '');
  onTestFinished(vi.unstubAllEnvs);
  const { exitCode, stderr } = await pan(project().root, ['harness', ...line.split(' ')]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

const PROMPTED = `export default {
  id: 'reads', covers: ['judge'], steps: [], controls: [{ id: 'idle' }],
  checks: [{ kind: 'custom', name: 'holds', test() {} }],
  product: {
    fetch: async () => new URL('.', import.meta.url).pathname,
    prompts: 'prompts',
    rules: { prompts: new URL('prompts', import.meta.url), waivers: new URL('waivers.txt', import.meta.url) },
  },
};`;

test('rules --check fails on a new rule until it is waived, and a mutant fails if the rule never arrives', async () => {
  const { root } = createRepo({ 'a.scenario.mjs': PROMPTED, 'prompts/judge.md': 'Be fair.\n' });
  const rules = (...flags) => pan(root, ['harness', 'rules', ...flags]);
  const [id] = /judge\/be-fair-\w+/.exec((await rules('--list')).stdout);
  expect((await rules()).exitCode).toBe(0);
  expect(await rules('--check')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(`${id} (judge.md:1)`) });
  await rules('--waive');
  expect(await rules('--check')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('1 of 1 prompt') });
  expect(await rules('--prompt-mutant', id)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/in 0 of 1 trial.*not measured.*pan harness rules --prompt-mutant judge/s),
  });
  expect((await rules('--repeat', '2')).stderr).toContain('--repeat is for a run');
});

test('a run that cannot be put in the ledger is still reported', async () => {
  const repo = project().write({ '.pan-harness': 'In the way' });
  const ran = await pan(repo.root, ['harness', 'run', '--scenario', 'steady', '--no-controls', '--out', 'run.json']);
  expect(ran).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('not in the ledger') });
  expect(repo.exists('run.json')).toBe(true);
});
