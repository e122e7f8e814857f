import { afterEach, expect, test, vi } from 'vitest';
import { plannedShop, SUMMARY } from '../gates/shop.ts';
import { panJson } from '../pan.ts';

const SCRIPT = new URL('../../../../packages/adapters/assets/claude-workflows/pan-exec-waves.js', import.meta.url);

afterEach(() => vi.unstubAllGlobals());

// The workflow engine and its agents are scripted here, and the verbs are real.
test('the workflow that builds a phase stops where the gate refuses, even with no verifier', async () => {
  const config = '{ "workflow": { "verifier": false, "no_tests": true, "mutation_gate": "off" } }';
  const shop = plannedShop({ start: { '.planning/config.json': config } });
  async function agent(task) {
    const words = /^pan (.*) --json$/m.exec(task)?.[1].match(/'.*'|\S+/g);
    if (!words) return shop.write({ [SUMMARY]: '---\nstatus: complete\n---\n' }) && { status: 'complete' };
    const { exitCode, json } = await panJson(shop.root, words);
    return { ...json, exit_code: exitCode, problem: json.reasons?.map(({ code }) => code).join() };
  }
  const parallel = (jobs) => Promise.all(jobs.map((job) => job()));
  for (const [name, value] of Object.entries({ PAN: 'pan', args: '1', phase() {}, agent, parallel }))
    vi.stubGlobal(name, value);
  const { run } = await import(SCRIPT.pathname);
  expect(await run()).toMatchObject({
    stopped: expect.stringContaining('reconcile_failed'),
    next: { action: 'execute' },
  });
});
