import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextStep } from '../src/steps.ts';

const standings = fc
  .record({
    built: fc.array(fc.boolean(), { maxLength: 3 }),
    plansHold: fc.boolean(),
    hasSpecConflict: fc.boolean(),
    uat: fc.constantFrom(undefined, undefined, undefined, 'reported', 'diagnosed', 'built'),
    blockedBy: fc.constantFrom([], [], ['pan-reviewer'], ['pan-plan-checker']),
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
      plan: !isSound || open.uat === 'diagnosed' || open.blockedBy.includes('pan-plan-checker'),
      uat: open.uat === 'reported' || (isBuilt && open.uat === 'built'),
      'resolve-conflict': open.hasSpecConflict,
      execute: isSound,
      verify: isBuilt && open.verification !== 'off',
      approve: isBuilt && open.verification === 'human_needed',
      complete: isBuilt && !open.uat && open.blockedBy.length === 0 && ['passed', 'off'].includes(open.verification),
    };
    const { action, phase, command, needs_person } = nextStep({ hasPhases: true, open });
    expect(allowed[action], action).toBe(true);
    expect(phase).toBe('3.1');
    expect(command).not.toMatch(/--force|--accept/);
    expect(needs_person).toBe(['approve', 'resolve-conflict', 'uat'].includes(action));
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test('no phases found never means that all are done', () => {
  expect(nextStep({ hasPhases: false }).action).toBe('new-project');
  expect(nextStep({ hasPhases: true }).action).toBe('milestone-done');
});
