import { hostNamed } from '@pan/adapters';
import { check, defineScenario, distinctUsage, HOSTS, session, sumUsage, testScenario } from '@pan/harness';
import { Planning } from '@pan/planning';
import { CostLedger, listPrices, sumTokens } from '@pan/usage';
import { expect, test, vi } from 'vitest';
import { pan } from './product.ts';
import { agents, BUILD, DONE, execPhase, playing } from './scenarios/executing.ts';
import { SHOP } from './shop.ts';

/** What the double served, in the ledger's terms. */
function tokensOf(served) {
  const { input, cached, cacheWrite, output } = sumUsage(served);
  return { input: input - cached - cacheWrite, output, cache_read: cached, cache_write: cacheWrite };
}

const turns = (exchanges) => tokensOf(exchanges.map(({ usage }) => usage));
// Gemini CLI does not record the calls by which it chooses a model.
const recorded = ({ served }) => tokensOf(served.filter(({ model }) => !model.endsWith('flash-lite')));
const ledgerOf = ({ project }) => CostLedger.of(Planning.open(project.root));
const ask = async (stage, ...words) => JSON.parse((await stage.probe(['pan-tools', ...words])).stdout);
const shareOf = (shares, wanted) => shares.find(({ name }) => name === wanted)?.tokens;
const setUp = { hosts: HOSTS, seed: SHOP, product: pan(), usage: distinctUsage };

testScenario(
  test,
  defineScenario({
    id: 'the-ledger-has-what-was-served',
    ...setUp,
    script: playing([BUILD, { shell: 'echo own' }, DONE], [{ shell: 'echo agent' }, DONE]),
    steps: [execPhase()],
    checks: [
      check("the host's records alone give each agent, command and phase its tokens", async (stage) => {
        const { by } = await ask(stage, 'cost', 'report');
        expect(agents(stage).length).toBeGreaterThan(1);
        expect(shareOf(by.agent, 'pan-executor')).toEqual(turns(agents(stage)));
        expect(shareOf(by.command, 'exec-phase')).toEqual(recorded(stage));
        expect(shareOf(by.phase, '1')).toEqual(recorded(stage));
      }),
      check('the command and its agent were used, and finished', async (stage) => {
        expect(await ask(stage, 'usage')).toMatchObject({
          commands: { used: [{ name: 'exec-phase', sessions: 1, finished: 1 }] },
          agents: { used: [{ name: 'pan-executor', sessions: 1, finished: 1 }] },
        });
      }),
      check("booked from the session's result too, every token counts once, on its model", async (stage) => {
        const bill = await ledgerOf(stage).book(stage.host, stage.last.result.usage, { run: 'r' });
        expect(bill.tokens).toEqual(tokensOf(stage.served));
        await ask(stage, 'cost', 'rebuild');
        const { total, by, sessions } = await ask(stage, 'cost', 'report');
        expect([total.tokens, shareOf(by.run, 'r'), sessions]).toEqual([bill.tokens, bill.tokens, 1]);
        for (const { name, tokens } of by.model) {
          expect(tokens, name).toEqual(tokensOf(stage.served.filter(({ model }) => name.endsWith(model))));
        }
        // The model that the rig gives Copilot CLI is an invented one.
        expect(total.unpriced.length).toBe(stage.host === 'copilot' ? 1 : 0);
      }),
    ],
    controls: [
      {
        id: 'lost-agent-records',
        steps: [execPhase(), (stage) => stage.probe('rm -r "$HOME"/.claude/projects/*/*/subagents')],
        breaks: 'records alone',
      },
    ],
  }),
);

/** Runs a session until its agent is held in a command, waits until its usage shows, and kills it. */
const watchThenKill = (until) => async (stage) => {
  const host = hostNamed(stage.host);
  const request = { command: 'exec-phase', args: ['1'], root: stage.project.root };
  const { argv, env, stdin } = host.launch({ ...request, env: { ...stage.env, PAN_UNATTENDED: '1' } });
  const lines = [];
  const running = stage.exec(['/bin/sh', '-c', 'echo $$ > host.pid; exec "$@"', 'sh', ...argv], {
    ...{ env, stdin, exit: 'any' },
    onLine: (line, stream) => stream === 'stdout' && lines.push(line),
  });
  const soFar = () => host.readResult({ lines, exitCode: null, stderr: '', env });
  try {
    await vi.waitFor(() => until(stage, soFar), { timeout: 120_000, interval: 100 });
  } finally {
    process.kill(Number(stage.project.read('host.pid')), 'SIGKILL');
    await running;
    stage.project.write({ released: '' });
  }
};

// OpenCode records a response only once its tool calls have returned.
const returned = ({ host }, exchanges) => exchanges.filter(({ turn }) => host !== 'opencode' || turn === 0);
const visible = (stage) => (stage.host === 'opencode' ? turns(returned(stage, stage.exchanges)) : recorded(stage));

const HELD = { shell: 'touch held; while [ -e held ] && [ ! -e released ]; do sleep 0.1; done' };

testScenario(
  test,
  defineScenario({
    id: 'usage-shows-while-a-session-runs-and-after-a-kill',
    ...setUp,
    script: playing([{ shell: 'echo own' }, BUILD], [{ shell: 'echo agent' }, HELD]),
    steps: [
      watchThenKill((stage, soFar) => {
        expect(stage.project.exists('held')).toBe(true);
        // Codex's session asks once more, to wait for its agent, and may do so after the agent is held.
        if (stage.host === 'codex') expect(stage.served.length).toBeGreaterThan(stage.exchanges.length);
        expect(soFar().tokens).toEqual(visible(stage));
      }),
    ],
    checks: [
      check('the records have it all, with no output to go by', async (stage) => {
        const { by } = await ask(stage, 'cost', 'report');
        expect(sumTokens(by.agent)).toEqual(visible(stage));
        expect(shareOf(by.agent, 'pan-executor')).toEqual(turns(returned(stage, agents(stage))));
      }),
      check('neither the command nor its agent finished', async (stage) => {
        const { commands, agents } = await ask(stage, 'usage');
        expect([commands.never_finished, agents.never_finished]).toEqual([['exec-phase'], ['pan-executor']]);
      }),
    ],
    controls: [{ id: 'not-killed', script: playing([BUILD, DONE], [DONE]), steps: [execPhase()], breaks: 'finished' }],
  }),
);

testScenario(
  test,
  defineScenario({
    id: 'the-price-list-agrees-with-claude-code',
    hosts: ['claude'],
    usage: distinctUsage,
    script: [{ when: [], steps: [DONE] }],
    steps: ['opus', 'sonnet', 'haiku'].map((model) => session({ notes: 'Hello', model })),
    checks: [
      check('each alias costs what the host says', ({ outputs }) => {
        const listed = ['opus', 'sonnet', 'haiku'].map((model, index) =>
          listPrices.price({ model, requests: 1, tokens: outputs[index]?.result.tokens ?? tokensOf([]) }),
        );
        expect(outputs.map(({ result }) => result.costUsd)).toEqual(listed.map((usd) => expect.closeTo(usd, 9)));
      }),
    ],
    controls: [
      { id: 'other-models', steps: ['haiku', 'haiku', 'haiku'].map((model) => session({ notes: 'Hello', model })) },
    ],
  }),
);
