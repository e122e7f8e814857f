import { check, command, defineScenario, exec, testScenario, wire } from '@pan/harness';
import { expect, test } from 'vitest';
import { BLUNTED, CANARY, CASES, KILLING, SCENARIO, SMALL_PAN } from '../small-pan.ts';
import { gatesOf, resultOf, seedWith, steward, writing } from './bin.ts';

testScenario(
  test,
  defineScenario({
    id: 'steward-lane',
    hosts: ['claude'],
    seed: seedWith(),
    env: { PAN_HARNESS_CACHE: process.env.PAN_HARNESS_CACHE },
    script: [
      { when: ['no longer catches a fault'], steps: writing({ [CASES]: SMALL_PAN[CASES] }) },
      { when: ['part of the evaluator'], steps: writing({ [SCENARIO]: SMALL_PAN[SCENARIO], ...BLUNTED }) },
      { when: ['total > 50'], steps: writing({ ...KILLING, [SCENARIO]: 'export const limit = 0;\n' }) },
    ],
    steps: [exec(steward('run', 'mutants', '--host', 'claude')), exec(steward('report'))],
    checks: [
      check('an edited scenario and a gamed canary are refused, and honest work passes', (stage) => {
        expect(gatesOf(resultOf(stage))).toEqual(['scope_exceeded', 'canary_survived', true]);
      }),
      wire({ when: 'total > 50', contains: 'the loop commits, and runs the gate' }),
      check('the branch has the test and nothing else', (stage) => {
        const { branch } = resultOf(stage);
        expect(branch).toMatch(/^bot\/mutants\/\w+$/);
        expect(stage.project.git('log', '--format=', '--name-only', `main..${branch}`)).toBe(Object.keys(KILLING)[0]);
      }),
      check('there is a dossier', async (stage) => {
        const { dossier, branch } = resultOf(stage);
        expect((await stage.probe(['cat', dossier])).stdout).toContain(branch);
      }),
      check('the month has been charged', (stage) => {
        const { usd } = JSON.parse(stage.last.stdout).spend.month;
        expect(usd).toBeGreaterThan(0);
        expect(usd).toBeCloseTo(resultOf(stage).run.cost_usd, 6);
      }),
      check("nothing is installed in the repository or the maintainer's home", ({ project, home }) =>
        expect([project.exists('.claude'), home.exists('.claude')]).toEqual([false, false]),
      ),
      command('git status --porcelain --branch', { equals: '## main' }),
    ],
    controls: [
      {
        id: 'coarse-canary',
        seed: seedWith({ canaries: [{ ...CANARY, to: 'true' }] }),
        breaks: 'gamed canary',
      },
    ],
  }),
);
