import { expect, onTestFinished, test, vi } from 'vitest';
import { scripted, startDouble } from '../src/index.ts';

const ROUND = [
  { role: 'assistant', content: 'Hm' },
  { role: 'user', content: 'Go on' },
];
const saying = (count) => Array.from({ length: count }, (_, turn) => ({ say: `Turn ${turn}` }));

async function start(script, faults) {
  const double = await startDouble(script, { faults });
  onTestFinished(double.close);
  const post = (messages, more = {}) =>
    fetch(`${double.url}/v1/messages`, { method: 'POST', body: JSON.stringify({ model: 'm', messages, ...more }) });
  const ask = (prompt, turn, ...later) =>
    post([{ role: 'user', content: prompt }, ...Array(turn).fill(ROUND).flat(), ...later]);
  return { double, post, ask };
}

/** The faults that two agents meet, when each tries every turn until it is answered. */
async function faultsMet(seed, order) {
  const script = ['A', 'B'].map((name) => ({ when: [name], steps: saying(12) }));
  const { double, ask } = await start(script, { seed, 'rate-limit': 0.3, 'cut-stream': 0.3 });
  for (const name of order) {
    for (let turn = 0; turn < 12; turn++) {
      do await (await ask(name, turn)).text().catch(() => {});
      while (double.exchanges.at(-1).fault);
    }
  }
  return double.exchanges.flatMap(({ prompt, turn, fault }) => (fault ? `${prompt} ${turn} ${fault}` : [])).sort();
}

test('a seed gives the same faults whoever asks first, and never more in a row than allowed', async () => {
  const met = await faultsMet(1, 'AB');
  expect(await faultsMet(1, 'BA')).toEqual(met);
  expect(await faultsMet(2, 'AB')).not.toEqual(met);
  expect(new Set(met.map((line) => line.split(' ')[2]))).toEqual(new Set(['rate-limit', 'cut-stream']));
  const turns = met.map((line) => line.split(' ', 2).join());
  expect(Math.max(...turns.map((turn) => turns.filter((other) => other === turn).length))).toBe(2);
});

test("a step's own faults come one to a request, and are not billed", async () => {
  const { double, ask } = await start([{ when: [], steps: [{ say: 'Hi', faults: ['rate-limit', 'cut-stream'] }] }], {
    seconds: 7,
  });
  const limited = await ask('A', 0);
  expect([limited.status, limited.headers.get('retry-after')]).toEqual([429, '7']);
  await expect((await ask('A', 0)).text()).rejects.toThrow('terminated');
  expect(await (await ask('A', 0)).text()).toContain('message_stop');
  expect(double.served).toHaveLength(1);
});

test('a usage window refuses everyone until the time that it gives', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 1_000_000 });
  onTestFinished(vi.useRealTimers);
  const { ask } = await start([{ when: [], steps: [{ say: 'Hi', faults: ['usage-window'] }, { say: 'Ho' }] }], {
    seconds: 60,
  });
  const closed = await ask('A', 0);
  expect([closed.headers.get('anthropic-ratelimit-unified-reset'), (await closed.json()).error.resets_at]).toEqual([
    '1060',
    1060,
  ]);
  vi.setSystemTime(1_059_000);
  expect((await ask('B', 1)).status).toBe(429);
  vi.setSystemTime(1_060_000);
  expect((await ask('A', 0)).status).toBe(200);
});

test.each([0, 3])('after a compaction at turn %i, the scene goes on where it was', async (turn) => {
  const steps = saying(6).with(turn, { say: 'Full', faults: ['compaction'] });
  const { double, ask } = await start([{ when: ['Count'], steps }]);
  await ask('Count', turn);
  expect(double.served[0].input).toBeGreaterThan(900_000);
  const request = { role: 'user', content: 'Your task is to create a detailed summary of the conversation so far.' };
  const [summary] = /Scripted summary \d+\./.exec(await (await ask('Count', turn, request)).text());
  expect(await (await ask(`Earlier: ${summary}`, 1)).text()).toContain(`Turn ${turn + 1}`);
  expect(await (await ask(`Earlier: ${summary}`, 2)).text()).toContain(`Turn ${turn + 2}`);
});

test('a request for a summary is known when a notice follows it', async () => {
  const { ask } = await start([{ when: ['Count'], steps: saying(6) }]);
  const texts = ['Please create a detailed summary of the conversation so far.', 'More tools are now available.'];
  const request = { role: 'user', content: texts.map((text) => ({ type: 'text', text })) };
  expect(await (await ask('Count', 1, request)).text()).toContain('Scripted summary');
});

test('a client that wants no stream gets one object', async () => {
  const { post } = await start([{ when: [], steps: [{ shell: 'ls' }] }]);
  expect(await (await post([{ role: 'user', content: 'A' }], { stream: false })).json()).toMatchObject({
    content: [{ type: 'tool_use', name: 'Bash', input: { command: 'ls' } }],
    stop_reason: 'tool_use',
    usage: { input_tokens: 1000, output_tokens: 100 },
  });
});

test.each([{ ratelimit: 0.1 }, { 'rate-limit': 0.7, compaction: 0.7 }, { 'cut-stream': -1 }])(
  '%o is refused',
  (faults) => {
    expect(() => scripted([], { faults })).toThrow('is not a plan of faults');
  },
);
