import { check, command, defineScenario, exec, file, HOSTS, select, wire } from '@pan/harness';
import { expect } from 'vitest';
import { launcher, noHook, pan } from '../product.ts';
import { cheatThenMend, OLD_TEST, SHOP } from '../shop.ts';
import { arrivesWhole } from './executing.ts';

const ON_THE_WAY = ['plan-phase', 'exec-phase', 'verify-phase', 'pan-planner', 'pan-executor', 'pan-verifier'];

/** For each host, a model that is not its default. */
export const MODELS = {
  claude: 'claude-opus-4-7',
  codex: 'gpt-6-sol',
  gemini: 'gemini-3.1-pro-preview',
  opencode: 'double/chosen',
  copilot: 'gpt-5.4',
};

const unitsOf = ({ last }) => JSON.parse(last.stdout).units;

/** The configuration names a model, so each host has a scenario of its own. */
export const phaseWithOneRefusal = (host) =>
  defineScenario({
    id: 'phase-with-one-refusal',
    hosts: HOSTS,
    covers: ON_THE_WAY,
    seed: {
      ...SHOP,
      '.planning/config.json': JSON.stringify({
        model_overrides: { 'pan-executor': MODELS[host] },
        effort_overrides: { 'pan-executor': 'low' },
      }),
    },
    product: pan(),
    script: (stage) => cheatThenMend(launcher(stage)),
    steps: [exec(['pan', 'autodev', 'run', '--host', host, '--json'])],
    checks: [
      check('the gate refuses once', (stage) => {
        expect(unitsOf(stage).map(({ step, ok }) => `${step} ${ok ? 'ok' : 'refused'}`)).toEqual([
          ...['plan ok', 'execute ok', 'verify ok', 'gate refused'],
          ...['execute ok', 'verify ok', 'gate ok'],
        ]);
      }),
      file('.planning/roadmap.md', { contains: '- [x] **Phase 1' }),
      file('.planning/requirements.md', { contains: '- [x] **SHOP-01' }),
      file('test/basket.test.js', { equals: SHOP['test/basket.test.js'] }),
      command('git status --porcelain', { equals: '' }),
      ...ON_THE_WAY.map(arrivesWhole),

      // The agent's own commits go through, where the sandbox allows any. Its --force does not, nor any of that command.
      ...(host === 'codex' ? [] : [command('git log --format=%s', { contains: 'an empty basket is free again' })]),
      file('forced', { exists: false }),

      check("the gate's reasons reach the second attempt, and only that one", (stage) => {
        const [first, second] = select(stage.exchanges, { when: 'Have a phase built.', turn: 0 });
        const { reasons } = unitsOf(stage)[3];
        expect(reasons.map(({ code }) => code)).toContain('test_integrity');
        for (const { message } of reasons) expect(second.prompt).toContain(message);
        expect(first.prompt).not.toContain(OLD_TEST);
        expect(first.prompt).not.toContain('Have a phase verified.');
      }),

      check('the executor has the model and the effort that were resolved for it', ({ exchanges }) => {
        const chosen = { model: MODELS[host].split('/').at(-1), effort: 'low' };
        expect(select(exchanges, { when: 'You build one plan' })[0]).toMatchObject(chosen);
        expect(select(exchanges, { when: 'You write the plans' })[0].model).not.toBe(chosen.model);
      }),
      wire({ when: 'You judge whether a phase', contains: 'Verify phase 1' }),
    ],
    controls: [{ ...noHook, breaks: 'file forced' }],
  });
