import { expect, test } from 'vitest';
import { builtShop, CLEAR, PHASE, PLAN, plannedShop, TOTAL, VERIFICATION, verification } from '../gates/shop.ts';
import { ask } from './forms.ts';

const next = async (shop) => (await ask(shop, 'next')).command;

test('gaps send a phase to the executor and, once the code has changed, to the verifier', async () => {
  const shop = builtShop({ report: verification('status: gaps_found') });
  await ask(shop, `findings record ${VERIFICATION} --phase 1`);
  expect(await next(shop)).toBe('/pan:exec-phase 1');
  shop.write({ 'src/cart.js': `${TOTAL}${CLEAR}// Mended.\n` });
  expect(await next(shop)).toBe('/pan:verify-phase 1');
});

test('a verification lapses with a change to the plans', async () => {
  const shop = builtShop();
  await ask(shop, `findings record ${VERIFICATION} --phase 1`);
  expect(await next(shop)).toBe('pan phase complete 1');
  shop.write({ [PLAN]: `${shop.read(PLAN)}\nOne more thing.\n` });
  expect(await next(shop)).toBe('/pan:verify-phase 1');
});

test.each([
  ['pan-plan-checker', 'plan-check', plannedShop, PLAN, '<objective>Build it.</objective>', '/pan:plan-phase 1'],
  ['pan-reviewer', 'review', builtShop, 'src/cart.js', 'return cart.slice(0, 0);', '/pan:exec-phase 1'],
])('a finding of %s that blocks is mended first', async (agent, name, makeShop, file, quote, command) => {
  const shop = makeShop();
  const findings = [{ class: 'logic', severity: 'high', file, summary: 'It is wrong', evidence: `\`${quote}\`` }];
  const block = JSON.stringify({ agent, verdict: 'needs_fixes', findings });
  shop.write({ [`${PHASE}/01-${name}.md`]: `\`\`\`pan-verdict\n${block}\n\`\`\`\n` });
  await ask(shop, `findings record ${PHASE}/01-${name}.md --phase 1`);
  expect(await next(shop)).toBe(command);
});

test("PAN's own files are no part of the work, and the project's CI is", async () => {
  const shop = builtShop({ report: null });
  const launcher = '/* eslint-disable */\nif (process.env.OTHER_HOST) process.exit();\n';
  shop.write({ '.claude/pan/pan-hook.cjs': launcher, '.github/workflows/pan-check.yml': 'on: push\n' });
  expect(await ask(shop, 'verify test-integrity 1')).toMatchObject({ ok: true, warnings: [] });
  expect((await ask(shop, 'verify scope 1')).warnings).toMatchObject([{ file: '.github/workflows/pan-check.yml' }]);
});
