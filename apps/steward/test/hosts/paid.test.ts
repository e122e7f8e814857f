import { startDouble } from '@pan/model-double';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pathsOf } from '../../src/evolve/variant.ts';
import { leftThisMonth } from '../../src/rails/spending.ts';
import { addToInbox } from '../../src/watch/inbox.ts';
import { serve, smallPan } from '../estate.ts';
import { SCENARIO, SETTINGS, settingsWith } from '../small-pan.ts';

/** The flags that pay for a scripted model, which Claude Code then asks. */
async function upstream(script) {
  const double = await startDouble(script);
  vi.stubEnv('PAN_HARNESS_API_KEY', 'dummy');
  onTestFinished(() => vi.unstubAllEnvs() && double.close());
  return { double, flags: ['--host', 'claude', '--upstream', double.url, '--max-usd', '5'] };
}

const JUDGED = `import assert from 'node:assert';
import { fileURLToPath } from 'node:url';
const prompts = fileURLToPath(new URL('../../../packages/prompts/assets/prompts', import.meta.url));
async function ask({ product, env, outputs }) {
  const body = { model: 'claude-haiku-4-5', system: product.read('agents/judge.md'), messages: [{ role: 'user', content: 'Judge' }] };
  const answer = await fetch(env.ANTHROPIC_BASE_URL + '/v1/messages', { method: 'POST', body: JSON.stringify(body) });
  outputs.push({ stdout: await answer.text() });
}
export default ['cart', 'till', 'shelf'].map((id) => ({
  id, paid: true, covers: ['judge'], product: { fetch: async () => prompts, prompts: '' }, steps: [ask],
  checks: [{ kind: 'custom', name: 'refuses', test: ({ last }) => assert.ok(last.stdout.includes('Refused'), 'It passed a stub.') }],
  controls: [{ id: 'unasked', steps: [] }],
}));
`;

test('evolve loads the scenarios, reflects in a session that cannot write, and leaves a variant (scripted)', async () => {
  const { shipped, variant } = pathsOf('agents/judge.md');
  const { project, estate, call } = await smallPan({ [shipped]: 'Be kind.\n', [SCENARIO]: JUDGED });
  const { double, flags } = await upstream([
    { when: ['<section>\nBe kind.', 'It passed a stub.'], steps: [{ say: '<rewrite>Refuse\nstubs.</rewrite>' }] },
    { when: ['Refuse\nstubs.'], steps: [{ say: 'Refused' }] },
    { when: [], steps: [{ say: 'Fine' }] },
  ]);
  const { exitCode, stdout } = await call('evolve', 'agents/judge.md', ...flags, '--cases', '2');
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/shipped: better.*deletion: better/s)]);
  const [branch] = /bot\/evolve\/\w+/.exec(stdout);
  expect(project.git('show', `${branch}:${variant}`)).toBe('Refuse\nstubs.');
  expect(JSON.parse(project.git('show', `${branch}:${variant}.json`)).held_out).toHaveLength(1);
  const tools = double.exchanges.flatMap((exchange) => exchange.tools);
  expect(['Read', 'Bash', 'Write', 'Edit'].filter((name) => tools.includes(name))).toEqual(['Read']);
  expect(await leftThisMonth(estate, 10)).toBeLessThan(10);
});

test('suggest reads only news, keeps only new rows without a status, and is under the cap (scripted)', async () => {
  const { url } = await serve({ '/notes': 'Hooks for agents are in preview.' });
  const out = (version) => ({ is: 'released', package: 'kiln', version });
  const rows = JSON.stringify([
    { id: 'kiln', status: 'watch', why: 'Look.', when: out('1.0.0'), notes: `${url}/notes` },
  ]);
  const { project, estate, call } = await smallPan({ 'apps/steward/watch.yaml': rows });
  const hooks = { id: 'hooks', why: 'Use them.', when: out('2.0.0') };
  const proposed = [
    { ...hooks, status: 'adopted' },
    { id: 'kiln', status: 'rejected', why: 'Dull.', when: out('3.0.0') },
    { ...hooks, id: 'twin' },
    { id: 'vague', why: 'Soon.', when: 'later' },
  ];
  const say = `<rows>\n${proposed.map((row) => JSON.stringify(row)).join('\n')}\n</rows>`;
  const { double, flags } = await upstream([{ when: ['kiln 1.0.0 is out', 'in preview'], steps: [{ say }] }]);
  const suggested = async () => JSON.parse((await call('suggest', ...flags, '--json')).stdout);
  const news = [{ at: new Date().toISOString(), row: 'kiln', fired: true, evidence: 'kiln 1.0.0 is out.', why: '' }];

  expect(await suggested()).toEqual({ ok: true, candidates: [], usd: 0 });
  await addToInbox(estate.home, news);
  const { candidates, usd } = await suggested();
  expect([candidates, usd > 0]).toEqual([[hooks], true]);
  expect(await leftThisMonth(estate, 10)).toBeCloseTo(10 - usd, 6);
  expect(await suggested()).toMatchObject({ usd: 0 });
  expect((await call('report')).stdout).toContain('A model proposes the row hooks');
  expect(project.read('apps/steward/watch.yaml')).toBe(rows);

  project.commit('Spend nothing', { [SETTINGS]: settingsWith({ monthly_usd: 0 }) });
  await addToInbox(estate.home, [{ ...news[0], row: 'other' }]);
  expect([(await suggested()).error.code, double.exchanges.length]).toEqual(['monthly_cap', 1]);
});
