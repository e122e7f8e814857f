import { createFolder } from '@pan/fixtures';
import { Planning } from '@pan/planning';
import { unfinishedWork } from '@pan/workflow/session';
import { beforeEach, expect, test, vi } from 'vitest';
import {
  builtShop,
  CLEAR,
  PHASE,
  PLAN,
  plannedShop,
  REGRESSION,
  TOTAL,
  VERIFICATION,
  verification,
} from '../gates/shop.ts';
import { pan } from '../pan.ts';
import { ask } from './forms.ts';

const next = async (shop) => (await ask(shop, 'next')).command;

const forgetGateRuns = () => vi.stubEnv('XDG_CACHE_HOME', createFolder().root);
beforeEach(() => {
  forgetGateRuns();
  return () => vi.unstubAllEnvs();
});

test.each(['status: "complete', 'status: partial'])('a summary with %s is sent to be mended', async (status) => {
  const shop = builtShop().write({ [`${PHASE}/01-01-summary.md`]: `---\n${status}\n---\n` });
  await ask(shop, 'phase complete 1');
  expect(await next(shop)).toBe('/pan:exec-phase 1');
});

test('gaps send a phase to the executor and, once the code has changed, to the verifier', async () => {
  const shop = builtShop({ report: verification('status: gaps_found') });
  await ask(shop, `findings record ${VERIFICATION} --phase 1`);
  expect(await next(shop)).toBe('/pan:exec-phase 1');
  shop.write({ 'src/cart.js': `${TOTAL}${CLEAR}// Mended.\n` });
  expect(await next(shop)).toBe('/pan:verify-phase 1');
  expect(await unfinishedWork(Planning.open(shop.root), { said: 'Phase 1 is done.' })).toContain('verify-phase');
  shop.write({ '.codex/pan/manifest.json': '{}' });
  expect((await ask(shop, 'status --html')).html).toContain(`<code>${await next(shop)}</code>`);
});

test('what the gate refuses is mended first, and then verified', async () => {
  const shop = builtShop({ work: REGRESSION, report: null });
  expect((await pan(shop.root, ['phase', 'gate', '1'])).stdout).toMatch(/Next: \/pan:exec-phase 1$/);
  expect(await ask(shop, 'next')).toMatchObject({ action: 'execute', reason: expect.stringContaining('tests_failed') });
  shop.write({ 'src/cart.js': TOTAL + CLEAR });
  expect(await next(shop)).toBe('/pan:verify-phase 1');
});

test('a verdict that code lowered is mended, on any machine', async () => {
  const shop = builtShop({ work: REGRESSION });
  await ask(shop, `findings record ${VERIFICATION} --phase 1`);
  forgetGateRuns();
  expect(await next(shop)).toBe('/pan:exec-phase 1');
  shop.write({ 'src/cart.js': TOTAL + CLEAR });
  expect(await next(shop)).toBe('/pan:verify-phase 1');
});

test('a stale verification is renewed, and completing says what is left to commit and to do', async () => {
  const shop = builtShop().write({ 'src/cart.js': `${TOTAL}${CLEAR}// Later.\n` });
  expect((await ask(shop, 'phase complete 1')).next.command).toBe('/pan:verify-phase 1');
  await ask(shop, `findings record ${VERIFICATION} --phase 1`);
  expect(await next(shop)).toBe('pan phase complete 1 --commit');
  expect((await pan(shop.root, ['phase', 'complete', '1'])).stdout).toMatch(/pan commit .*Next: \/pan:plan-phase 2$/s);
});

test('a verification lapses with a change to the code or the plans', async () => {
  const shop = builtShop();
  await ask(shop, `findings record ${VERIFICATION} --phase 1`);
  expect(await next(shop)).toBe('pan phase complete 1 --commit');
  shop.write({ 'test/more.test.js': '' });
  expect(await next(shop)).toBe('/pan:verify-phase 1');
  shop.write({ 'test/more.test.js': null, [PLAN]: `${shop.read(PLAN)}\nOne more thing.\n` });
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
