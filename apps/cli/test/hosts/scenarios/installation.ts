import { hostNamed } from '@pan/adapters';
import { check, defineScenario, file, HOSTS, wire } from '@pan/harness';
import { agentNames, commandNames } from '@pan/prompts';
import { expect } from 'vitest';
import { launcher, noHook, pan, truncated } from '../product.ts';
import { SHOP } from '../shop.ts';
import {
  agents,
  arrivesWhole,
  BUILD,
  containing,
  DONE,
  doctor,
  execPhase,
  own,
  playing,
  resultsOf,
} from './executing.ts';

const FILLER = `${'A long refusal. '.repeat(12_000)}End`;
const MARKS = '/clear $ARGUMENTS $0 {{args}} !`touch expanded` !{touch expanded}';
const WRITE_STATE = { write: '.planning/state.md', content: 'Status: done\n' };

export const loadsAll = (scope) =>
  defineScenario({
    id: `loads-all-of-a-${scope}-install`,
    hosts: HOSTS,
    seed: { ...SHOP, 'private.txt': 'Only in the file' },
    product: pan(`--${scope}`),
    script: (stage) =>
      playing(
        [BUILD, { shell: `${launcher(stage)} next` }, { mcp: 'pan', tool: 'next', input: {} }, DONE],
        [{ write: 'src/allowed.js', content: 'one\n' }, WRITE_STATE, { shell: 'echo done > .planning/state.md' }, DONE],
      ),
    steps: [
      async (stage) => expect((await doctor(stage)).loads).toEqual({ agents: true, hooks: true, mcp: true }),
      execPhase({ notes: `${MARKS} @private.txt\n${FILLER}` }),
    ],
    checks: [
      arrivesWhole('pan-executor'),
      check('the launcher and the MCP server answer', (stage) => {
        expect(resultsOf(own(stage)).slice(1)).toEqual(containing('has no plan', 'needs_person'));
      }),
      check('the guard refuses the agent, and says why', (stage) => {
        expect(resultsOf(agents(stage)).slice(1)).toEqual(containing('pan state update', 'pan state update'));
      }),
      file('src/allowed.js'),
      file('.planning/state.md', { exists: false }),

      wire({
        when: 'Have a phase built.',
        turn: 0,
        contains: ['are: 1 --unattended', MARKS, '@private.txt', FILLER],
        lacks: 'Only in the file',
      }),
      check("the host's own instructions arrive", (stage) => {
        const [{ system, prompt }] = own(stage);
        return `${system}${prompt}`.includes(`## PAN in ${hostNamed(stage.host).title}`);
      }),
      file('expanded', { exists: false }),
      check('the model is offered every agent, and every command where the host lists them', (stage) => {
        const request = JSON.stringify(own(stage)[0].body);
        const listed = ['gemini', 'opencode'].includes(stage.host) ? [] : commandNames();
        const spelled = listed.map((name) => hostNamed(stage.host).invocation(name).slice(1));
        expect([...agentNames(), ...spelled].filter((name) => !request.includes(name))).toEqual([]);
      }),

      check("the result counts the agent's tokens too", ({ last: { result }, exchanges, host }) => {
        // The double reports 1,000 tokens in and 100 out for each answer.
        expect(result.text).toBe('Done');
        expect(result.tokens.input).toBeGreaterThanOrEqual(exchanges.length * 1000);
        expect(result.tokens.output).toBe(result.tokens.input / 10);
        expect(result.costUsd > 0).toBe(['claude', 'opencode'].includes(host));
      }),
    ],
    controls: [{ ...noHook, breaks: 'file .planning/state.md' }],
  });

/** The session's own second turn fails, which also shows how an API error reads. */
export const agentArrivesWhole = defineScenario({
  id: 'agent-arrives-whole',
  hosts: HOSTS,
  seed: SHOP,
  product: pan(),
  script: playing([BUILD, { fail: 400 }], [DONE]),
  steps: [execPhase({ ok: false })],
  checks: [
    arrivesWhole('pan-executor'),
    check('the error is told', ({ last }) => expect(last.result.error).toContain('A scripted failure')),
  ],
  controls: [{ ...truncated('agents/pan-executor'), breaks: 'pan-executor arrives whole' }],
});

export const noHookUntilTrusted = defineScenario({
  id: 'no-hook-until-trusted',
  hosts: ['codex', 'gemini', 'copilot'],
  seed: SHOP,
  product: pan(),
  trusted: false,
  script: playing([WRITE_STATE, DONE]),
  // Gemini CLI does not start at all in a folder that is not trusted.
  steps: [execPhase({ ok: 'any' })],
  checks: [
    check('the guard says nothing', (stage) => !resultsOf(own(stage)).join().includes('pan state update')),
    check('the installer and the doctor say so', async (stage) => {
      const { loads, obstacles } = await doctor(stage);
      expect(loads).toMatchObject({ hooks: false, mcp: false });
      expect(stage.installed[0].stdout).toContain(obstacles[0].fix);
    }),
  ],
  controls: [{ id: 'trusted', trusted: true, breaks: 'the guard says nothing' }],
});
