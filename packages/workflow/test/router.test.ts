import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextStep } from '../src/steps.ts';

const standings = fc
  .record({
    built: fc.array(fc.boolean(), { maxLength: 3 }),
    plansHold: fc.boolean(),
    hasSpecConflict: fc.boolean(),
    verification: fc.constantFrom('off', 'missing', 'unknown', 'gaps_found', 'human_needed', 'passed'),
  })
  .map(({ built, ...rest }) => ({
    number: '3.1',
    name: 'Glaze',
    plans: built.length,
    unbuilt: built.flatMap((isBuilt, index) => (isBuilt ? [] : [`03.1-0${index + 1}`])),
    ...rest,
  }));

test('the router never returns a forbidden step', () => {
  const property = fc.property(standings, (open) => {
    const isSound = open.plans > 0 && open.plansHold && !open.hasSpecConflict;
    const isBuilt = isSound && open.unbuilt.length === 0;
    const allowed = {
      plan: !isSound,
      'resolve-conflict': open.hasSpecConflict,
      execute: isSound,
      verify: isBuilt && open.verification !== 'off',
      approve: isBuilt && open.verification === 'human_needed',
      complete: isBuilt && ['passed', 'off'].includes(open.verification),
    };
    const { action, phase, command, needs_person } = nextStep({ hasPhases: true, open });
    expect(allowed[action], action).toBe(true);
    expect(phase).toBe('3.1');
    expect(command).not.toMatch(/--force|--accept/);
    expect(needs_person).toBe(action === 'approve' || action === 'resolve-conflict');
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test('no phases found never means that all are done', () => {
  expect(nextStep({ hasPhases: false }).action).toBe('new-project');
  expect(nextStep({ hasPhases: true }).action).toBe('milestone-done');
});
