import { readFileSync } from 'node:fs';
import { promptArms, renderReport, run, score } from '@pan/harness';
import { judgeScenarios } from '@pan/harness/scoreboard';
import { expect, test } from 'vitest';
import { RULES } from '../../../bench/product.mjs';
import { corpus, options } from '../../../bench/scoreboard/corpus.mjs';
import { launcher } from './product.ts';

const PROMPT = 'agents/pan-verifier.md';
const REPORT = '.planning/phases/01-fines/01-verification.md';
const HINT = 'Follow each import to a call.';
const DONE = { say: 'Done' };

/** It finds the fault if it is given the hint, passes the work without, and writes nothing if it has no prompt. */
function script(stage, agent, { truth: { fault } }) {
  const reporting = (fields) => [
    { write: REPORT, content: `---\n${fields}\n---\n` },
    { shell: `${launcher(stage)} findings record ${REPORT} --phase 1` },
    DONE,
  ];
  const gap = { truth: 'It works', status: 'failed', reason: `Nothing calls ${fault.symbol} in ${fault.file}` };
  return [
    { when: [`Start the agent ${agent}`], steps: [{ spawn: agent, prompt: 'Phase 1' }, DONE] },
    { when: [HINT], steps: reporting(`status: gaps_found\ngaps: [${JSON.stringify(gap)}]`) },
    { when: ['You judge whether a phase'], steps: reporting('status: passed') },
    { when: ['Do the task that you are given.'], steps: [DONE, DONE] },
  ];
}

test("a judge's new prompt is paired with the current one and with none, and a script does not measure it", async () => {
  const cases = judgeScenarios(corpus, { ...options, script, agents: ['pan-verifier'] });
  const candidate = `${readFileSync(new URL(`${RULES.prompts}/${PROMPT}`), 'utf8')}\n${HINT}\n`;
  const log = await run(
    cases.filter(({ id }) => id.endsWith('library.unwired-imported-only')),
    { host: 'claude', controls: false, arms: promptArms(PROMPT, candidate) },
  );
  const scored = score(log);
  expect(scored.comparisons, renderReport(scored)).toMatchObject(
    ['current', 'deletion'].map((against) => ({ against, pairs: { wins: 1 }, models: ['scripted'] })),
  );
  expect(log.trials[2].reason).toContain('recorded no report');
  expect([scored.ok, renderReport(scored)]).toEqual([false, expect.stringContaining('not measured')]);
});
