import { createFolder } from '@pan/fixtures';
import { CostLedger } from '@pan/usage';
import { expect, test } from 'vitest';
import { panJson } from './pan.ts';

const pan = ({ root }, ...args) => panJson(root, args, { env: { HOME: createFolder().root } });

/** Phase N was built on day N, for N dollars by the session and as much by a planner. One more phase is open. */
async function projectWith(complete) {
  const numbers = Array.from({ length: complete + 1 }, (_, n) => n + 1);
  const roadmap = numbers.map((n) => `- [${n > complete ? ' ' : 'x'}] **Phase ${n}: Part**`).join('\n');
  const project = createFolder({ '.planning/roadmap.md': roadmap });
  const ledger = new CostLedger(project.path('.planning/metrics/cost.jsonl'));
  for (const n of numbers.slice(0, -1)) {
    const used = (agent, model, output) => ({
      ...{ session: `s${n}`, at: new Date(2026, 11, n, 12).toJSON(), agent, model, requests: 1, command: 'plan-phase' },
      ...{ tokens: { input: 0, output: output * n, cache_read: 0, cache_write: 0 }, isFinal: agent === 'main' },
    });
    const usage = [used('main', 'claude-opus-5-6', 50_000), used('pan-planner', 'claude-sonnet-5-6', 100_000)];
    await ledger.book('claude', usage, { phase: `${n}` });
  }
  return project;
}

test('the report takes a period whose last day counts, and refuses what is not a day', async () => {
  const project = await projectWith(4);
  const { json } = await pan(project, 'cost', 'report', '--since', '2026-12-02', '--until', '2026-12-3');
  expect(json).toMatchObject({ sessions: 2, total: { usd: 10 }, by: { phase: [{ usd: 4 }, { usd: 6 }] } });
  for (const day of ['2026-02-30', '12/02/2026']) {
    expect(await pan(project, 'cost', 'report', '--since', day)).toMatchObject({
      exitCode: 2,
      json: { error: { code: 'usage' } },
    });
  }
});

test('a forecast is refused with four complete phases, and given with five', async () => {
  const refused = (await pan(await projectWith(4), 'estimate-cost')).json;
  expect(refused.open_phases).toMatchObject([{ phase: '5', forecast: { ok: false, samples: 4 } }]);
  const { open_phases, profiles } = (await pan(await projectWith(5), 'estimate-cost')).json;
  expect(open_phases).toMatchObject([{ phase: '6', forecast: { p10: 2, p50: 6, p90: 10 } }]);
  // Only the budget profile keeps the planner off the session's own model, which costs twice as much.
  expect(profiles.map(({ profile, usd }) => `${profile} ${usd}`)).toEqual(['quality 45', 'balanced 45', 'budget 30']);
});

test('the census tells used from never used and never finished', async () => {
  const { commands, agents } = (await pan(await projectWith(2), 'usage')).json;
  expect(commands).toMatchObject({ used: [{ name: 'plan-phase', sessions: 2, finished: 2 }], never_finished: [] });
  expect(commands.never_used).toContain('exec-phase');
  expect(agents.never_finished).toEqual(['pan-planner']);
});

test('clearing backs the ledger up', async () => {
  const project = await projectWith(2);
  const { backup } = (await pan(project, 'cost', 'clear')).json;
  expect([(await pan(project, 'cost', 'report')).json.total.usd, (await new CostLedger(backup).total()).usd]).toEqual([
    0, 6,
  ]);
});
