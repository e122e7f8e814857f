import { check, defineScenario } from '@pan/harness';
import { expect } from 'vitest';
import { launcher, noHook, pan } from '../product.ts';
import { SHOP } from '../shop.ts';
import { DONE, doctor, execPhase, own, playing, resultsOf } from './executing.ts';

const SETTINGS = '.claude/settings.json';
const onClaude = { hosts: ['claude'], seed: SHOP, product: pan(), steps: [execPhase()] };

export const besideOwnSettings = defineScenario({
  ...onClaude,
  id: 'hook-beside-own-settings',
  seed: { ...SHOP, [SETTINGS]: '\uFEFF{ "env": { "A": "b" } }\r\n' },
  script: (stage) =>
    playing([{ shell: `cd src && ${launcher(stage)} --help` }, { shell: `${launcher(stage)} phase approve 1` }, DONE]),
  checks: [
    check('pan runs from a subfolder, and the hook refuses', (stage) => {
      const [help, approval] = own(stage).at(-1).results;
      expect(help).toEqual({ isError: false, text: expect.stringContaining('Usage') });
      expect(approval).toEqual({ isError: true, text: expect.stringContaining('records that a person checked') });
    }),
  ],
  controls: [noHook],
});

export const settingsWithComment = defineScenario({
  ...onClaude,
  id: 'settings-with-a-comment-are-ignored',
  seed: { ...SHOP, [SETTINGS]: '// Ours\n{}\n' },
  script: (stage) => playing([{ shell: `echo unguarded; ${launcher(stage)} phase approve 1` }, DONE]),
  checks: [
    check('the hook does not run', (stage) => expect(resultsOf(own(stage))[0]).toContain('unguarded')),
    check('the installer says so', ({ installed }) => expect(installed[0].stdout).toContain('Claude Code ignores')),
    check('the doctor says so', async (stage) => expect((await doctor(stage)).loads.hooks).toBe(false)),
  ],
  controls: [{ id: 'no-comment', seed: SHOP, breaks: 'the hook does not run' }],
});

export const budgetSpent = defineScenario({
  ...onClaude,
  id: 'spent-budget-is-a-failure',
  script: playing([{ shell: 'true' }, { shell: 'true' }, DONE]),
  steps: [execPhase({ maxUsd: 0.001, ok: false })],
  checks: [check('the cause is told', ({ last }) => expect(last.result.error).toContain('budget_exhausted'))],
  controls: [{ id: 'ample-budget', steps: [execPhase({ maxUsd: 10, ok: false })] }],
});
