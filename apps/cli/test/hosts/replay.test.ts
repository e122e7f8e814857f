import { readdirSync } from 'node:fs';
import { createFolder } from '@pan/fixtures';
import { record, replay, run, testScenario } from '@pan/harness';
import { scripted, startDouble } from '@pan/model-double';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launcher, PROMPTS } from './product.ts';
import { chain, chainScript } from './scenarios/chain.ts';

const KEY = 'stand-in-key-1234567890';
const RULE = 'Count every sheep twice.';

/** Records the chain from a stand-in for the vendor, which is gone by the time that this returns. */
async function recorded(host) {
  const cassettes = createFolder();
  let answer;
  const standIn = await startDouble((call) => answer(call));
  const seated = (stage) => {
    answer = scripted(chainScript(launcher(stage)));
  };
  const model = record({ to: standIn.url, apiKey: KEY, maxUsd: 5, price: () => 0.01, dir: cassettes.root });
  const { trials } = await run([{ ...chain, steps: [seated, ...chain.steps] }], { host, model, controls: false });
  await standIn.close();
  expect(trials, trials[0].reason).toMatchObject([{ status: 'passed', model: 'live' }]);
  return cassettes;
}

test.each(['claude', 'codex', 'copilot'])(
  'on %s, a recorded chain replays elsewhere, and an edit drifts for exactly its agent',
  async (host) => {
    const cassettes = await recorded(host);
    expect(readdirSync(cassettes.path(`chain/${host}`))).toEqual(['0.json']);
    for (const leak of [KEY, 'pan-trial-', process.cwd()])
      expect(cassettes.read(`chain/${host}/0.json`)).not.toContain(leak);

    vi.stubEnv('TMPDIR', createFolder().root);
    onTestFinished(vi.unstubAllEnvs);
    const edit = (product) =>
      product.replace(`${PROMPTS}/agents/pan-verifier.md`, /(?<=You judge whether.*\n)/, `${RULE}\n`);
    // Twenty-five hours lie between these two zones, so one of them has another date.
    const TZ = new Date().getUTCHours() < 11 ? 'Pacific/Pago_Pago' : 'Pacific/Kiritimati';
    const arms = [{ id: 'edited', patch: edit }, { id: 'same' }];
    const { trials } = await run([{ ...chain, env: { TZ } }], {
      host,
      model: replay(cassettes.root),
      arms,
      controls: false,
    });

    const [edited, same] = trials;
    expect(edited.drift, edited.reason).toMatchObject([
      {
        agent: 'pan-verifier',
        file: 'agents/pan-verifier.md',
        lines: [{ change: 'added', text: RULE, line: expect.any(Number) }],
      },
    ]);
    expect(same, same.reason).toMatchObject({ status: 'passed', model: 'replayed' });
  },
);

testScenario(test, chain, { host: 'claude' });
