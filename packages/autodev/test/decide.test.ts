import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide } from '../src/index.ts';

const worlds = fc.record({
  plans: fc.constant(1),
  // Mostly true, or the planner's limit would end every run before the gate's is reached.
  plansHold: fc.nat(9).map((roll) => roll !== 5),
  unbuilt: fc.subarray(['01-01']),
  verification: fc.constantFrom('off', 'missing', 'unknown', 'gaps_found', 'human_needed', 'passed'),
  code: fc.constantFrom('tests_failed', 'verification_stale', 'verification_failed', 'summary_missing'),
});

// Three plans and three gates, and a build and a verification before each gate or after each plan.
test('whatever the agents leave behind, a phase that is never completed ends the loop within 18 units', () => {
  const property = fc.property(fc.infiniteStream(worlds), (stream) => {
    const units = [];
    for (const { code, ...world } of stream) {
      const decision = decide({ hasPhases: true, open: { number: '1', name: 'One', ...world } }, units, Infinity);
      if (decision.do === 'stop') return void expect(decision.reason).not.toBe('complete');
      units.push({ phase: '1', step: decision.do, ok: decision.do !== 'gate', reasons: [{ code }] });
      expect(units.length).toBeLessThanOrEqual(18);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});
