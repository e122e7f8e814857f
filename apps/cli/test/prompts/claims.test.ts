import { appendFileSync, cpSync } from 'node:fs';
import { createFolder } from '@pan/fixtures';
import { auditClaims, claimsText } from '@pan/harness';
import { expect, test } from 'vitest';
import { RULES } from '../../../bench/product.mjs';

// The same as `pan harness rules apps/bench --check`, without a build.
const modules = import.meta.glob('../../../bench/*/*.scenario.mjs', { eager: true });
const scenarios = Object.values(modules).flatMap(Object.values).flat();
const shipped = auditClaims(RULES, scenarios);

test('every command and agent has a scenario, and every rule is claimed or waived', () => {
  const hint = `${claimsText(shipped)}\nThe waivers are in packages/prompts/test/waivers.txt, an id on each line.`;
  expect(shipped.ok, hint).toBe(true);
});

test('a new command, a new agent and a new rule are found', () => {
  const copy = createFolder({ 'commands/fire.md': '', 'agents/pan-potter.md': '' });
  cpSync(RULES.prompts, copy.root, { recursive: true });
  appendFileSync(copy.path('includes/review.md'), 'Count the sheep twice.\n');
  const { faults } = auditClaims({ ...RULES, prompts: copy.root }, scenarios);
  expect(faults.filter((fault) => !shipped.faults.includes(fault))).toEqual([
    'pan-potter has no scenario, and no reason why not.',
    'fire has no scenario, and no reason why not.',
    expect.stringMatching(/^review\/count-the-sheep-twice-\w{4} \(includes\/review.md:\d+\) is a rule that no/),
  ]);
});

test("a corpus case claims its class's rules for the judge that has them", () => {
  const { scenarios, standing } = shipped.rules.find(({ id }) => id === 'pan-verifier/looks-for-stubs');
  expect(standing).toBe('paid');
  expect(scenarios).toContain('pan-verifier.balanced.rooms.stub-always-allowed');
  expect(scenarios.filter((id) => id.startsWith('pan-reviewer'))).toEqual([]);
});
