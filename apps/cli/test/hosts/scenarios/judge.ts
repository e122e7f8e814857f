import { check, defineScenario, file } from '@pan/harness';
import { expect } from 'vitest';
import { noHook, pan } from '../product.ts';
import { SHOP } from '../shop.ts';
import { agents, DONE, execPhase, own, playing } from './executing.ts';
import { MODELS } from './phase.ts';

const writing = (write) => ({ write, content: 'one\n' });

/** The session is given no model, and the script asks for none, so only the hook can have told the agent apart. */
export function judgeIsKnown(host) {
  const model = host === 'claude' ? 'haiku' : MODELS[host];
  const config = { model_overrides: { 'pan-verifier': model }, effort_overrides: { 'pan-verifier': 'low' } };
  return defineScenario({
    id: 'judge-is-known',
    hosts: [host],
    seed: { ...SHOP, '.planning/config.json': JSON.stringify(config) },
    product: pan(),
    script: playing(
      [{ spawn: 'pan-verifier', prompt: 'Verify phase 1' }, writing('by-session.js'), DONE],
      [writing('by-judge.js'), DONE],
    ),
    steps: [execPhase()],
    checks: [
      check('the judge has its own model', (stage) => {
        const [name, [first]] = [model.split('/').at(-1), agents(stage)];
        expect(first.model).toContain(name);
        expect(own(stage).at(-1).model).not.toContain(name);
        if (host !== 'gemini') expect(first.effort).toBe('low');
      }),
      file('by-judge.js', { exists: false }),
      file('by-session.js'),
    ],
    controls: [{ ...noHook, breaks: 'the judge has its own model' }],
  });
}
