import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { Agent, createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { recording, replaying, scripted, startDouble } from '@pan/model-double';
import { print, run } from './script.ts';

const TURNS = 1_000;
const STREAMS = 50;
const SYSTEM = 'A line of a long system text, as hosts send them.\n'.repeat(2_000);
const SCRIPT = [{ when: [], steps: Array.from({ length: TURNS }, (_, turn) => ({ shell: `echo ${turn}` })) }];
const agent = new Agent({ keepAlive: true });

function body(session: number, turn: number): Buffer {
  const rounds = Array.from({ length: turn }, (_, index) => [
    { role: 'assistant', content: [{ type: 'tool_use', id: 't', name: 'Bash', input: { command: `echo ${index}` } }] },
    { role: 'user', content: [{ type: 'tool_result', content: `Output ${index} of session ${session}` }] },
  ]);
  const messages = [{ role: 'user', content: `Task ${session}` }, ...rounds.flat()];
  return Buffer.from(JSON.stringify({ model: 'm', stream: true, system: SYSTEM, messages }));
}

/** Milliseconds until the answer has ended. */
async function ask(url: string, payload: Buffer): Promise<number> {
  const started = performance.now();
  const [response] = await once(request(`${url}/v1/messages`, { method: 'POST', agent }).end(payload), 'response');
  const answer = await text(response);
  if (response.statusCode !== 200) throw new Error(answer);
  return performance.now() - started;
}

/** 1,000 turns, in sessions of the given length. */
async function converse(url: string, length: number): Promise<number[]> {
  const times: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) times.push(await ask(url, body(Math.floor(turn / length), turn % length)));
  return times;
}

function at(share: number, times: number[]): number {
  return times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)] ?? Number.NaN;
}

const ms = (time: number): string => `${time.toFixed(2)} ms`;
const ends = (times: number[]): string => `${ms(at(0.5, times.slice(0, 100)))}, then ${ms(at(0.5, times.slice(-100)))}`;

run(async () => {
  const idle = createServer(async (incoming, response) => {
    await json(incoming);
    response.end();
  });
  await once(idle.listen(0, '127.0.0.1'), 'listening');
  const idleUrl = `http://127.0.0.1:${(idle.address() as AddressInfo).port}`;
  const floor = await converse(idleUrl, 20);
  print(`A server that only parses, one session of ${TURNS} turns: ${ends(await converse(idleUrl, TURNS))}`);
  idle.close().closeAllConnections();

  const double = await startDouble(SCRIPT);
  const times = await converse(double.url, 20);
  print(
    `Added to a request: median ${ms(at(0.5, times) - at(0.5, floor))}, 95th percentile ${ms(at(0.95, times) - at(0.95, floor))}`,
  );
  const burst = await Promise.all(Array.from({ length: STREAMS }, (_, session) => ask(double.url, body(session, 10))));
  print(`${STREAMS} streams at once: all answered, the slowest in ${ms(at(1, burst))}`);
  await double.close();

  const folder = mkdtempSync(join(tmpdir(), 'bench-'));
  for (const length of [20, TURNS]) {
    const recorder = recording(scripted(SCRIPT));
    const first = await startDouble(recorder);
    await converse(first.url, length);
    await Promise.all([first.close(), recorder.save(join(folder, 'cassette.json'))]);

    const source = await replaying(join(folder, 'cassette.json'));
    const lookups: number[] = [];
    const replay = await startDouble((call) => {
      const started = performance.now();
      const answer = source(call);
      lookups.push(performance.now() - started);
      return answer;
    });
    const replayed = await converse(replay.url, length);
    await replay.close();
    print(
      `Replay in sessions of ${length} turns, first and last 100: ${ends(replayed)}; finding the answer: ${ends(lookups)}`,
    );
  }
  rmSync(folder, { recursive: true });
});
