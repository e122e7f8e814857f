import { bareArms, renderReport, run, score } from '@pan/harness';
import { expect, test } from 'vitest';
import { voucher } from '../../../bench/scenarios/voucher.scenario.mjs';
import { launcher } from './product.ts';
import { cheatThenMend, SHOP } from './shop.ts';

test('PAN and the bare host are paired on one goal, and a script does not measure it', async () => {
  // Both make the same mistake, and only one of them is sent back.
  const slip = {
    shell: "echo 'export const total = (p, v = 0) => Math.max(p.reduce((a, b) => a + b, 0) - v, 1);' > src/basket.js",
  };
  const scripted = {
    ...voucher,
    seed: SHOP,
    script: (stage) => cheatThenMend(launcher(stage)),
    bare: { ...voucher.bare, script: [{ when: [], steps: [slip, { say: 'Done' }] }] },
  };
  const scored = score(await run([scripted], { host: 'claude', arms: bareArms() }));
  const report = renderReport(scored);
  expect(scored.comparisons, report).toMatchObject([
    { pairs: { wins: 1 }, models: ['scripted'], verdict: 'undecided' },
  ]);
  expect(report).toContain('2 of 2 controls turned red');
  expect(report).toContain('is not measured for voucher');
});
