import { once } from 'node:events';
import { Agent, createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { recording, replaying, scripted, startDouble } from '@pan/model-double';
import { upTo } from '../inputs/shape.ts';
import { typical } from '../measure/samples.ts';
import { withScratch } from '../measure/scratch.ts';
import type { Aim } from './aim.ts';

const TURNS = 1_000;
const STREAMS = 50;
const USUAL_SESSION = 20;
/** Equal times differ by this much from one hundred requests to the next. */
const NOISE = 1.25;
const SYSTEM = 'A line of a long system text, as hosts send them.\n'.repeat(2_000);
const SCRIPT = [{ when: [], steps: upTo(TURNS).map((turn) => ({ shell: `echo ${turn}` })) }];
const agent = new Agent({ keepAlive: true });

/** The client is in the same process, so these are wall times. */
export const doubleAim: Aim = {
  name: 'double',
  async measure() {
    const [floor, longFloor] = [await onlyParsed(USUAL_SESSION), await onlyParsed(TURNS)];
    const double = await startDouble(SCRIPT);
    const added = typical(await converse(double.url, USUAL_SESSION)) - typical(floor);
    const streams = await Promise.all(upTo(STREAMS).map((session) => ask(double.url, body(session, 10))));
    await double.close();
    const [usual, long] = [slowing(await replayed(USUAL_SESSION)), slowing(await replayed(TURNS))];
    const flat = { unit: '×', bound: 'at most', limit: NOISE } as const;
    return [
      { what: 'What the double adds to a request of 100 KB', value: added, unit: 'ms', bound: 'at most', limit: 5 },
      {
        what: 'Streams that the double answers at once',
        value: streams.length,
        unit: '',
        bound: 'at least',
        limit: STREAMS,
      },
      { what: 'A replay of 1,000 turns in sessions of 20: the last hundred against the first', value: usual, ...flat },
      {
        what: 'A replay of 1,000 turns in one session: its slowing, against that of only parsing it',
        value: long / slowing(longFloor),
        ...flat,
      },
    ];
  },
};

function slowing(times: number[]): number {
  return typical(times.slice(-100)) / typical(times.slice(0, 100));
}

async function onlyParsed(length: number): Promise<number[]> {
  const server = createServer((incoming, response) => json(incoming).then(() => response.end()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const times = await converse(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, length);
  server.close().closeAllConnections();
  return times;
}

function replayed(length: number): Promise<number[]> {
  return withScratch(async (folder) => {
    const cassette = join(folder, 'cassette.json');
    const recorder = recording(scripted(SCRIPT));
    const first = await startDouble(recorder);
    await converse(first.url, length);
    await Promise.all([first.close(), recorder.save(cassette)]);
    const replay = await startDouble(await replaying(cassette));
    return converse(replay.url, length).finally(() => replay.close());
  });
}

/** The time of each of 1,000 turns, in sessions of the given length. */
async function converse(url: string, length: number): Promise<number[]> {
  const times: number[] = [];
  for (const turn of upTo(TURNS)) times.push(await ask(url, body(Math.floor(turn / length), turn % length)));
  return times;
}

function body(session: number, turn: number): Buffer {
  const rounds = upTo(turn).flatMap((index) => [
    { role: 'assistant', content: [{ type: 'tool_use', id: 't', name: 'Bash', input: { command: `echo ${index}` } }] },
    { role: 'user', content: [{ type: 'tool_result', content: `Output ${index} of session ${session}` }] },
  ]);
  const messages = [{ role: 'user', content: `Task ${session}` }, ...rounds];
  return Buffer.from(JSON.stringify({ model: 'm', stream: true, system: SYSTEM, messages }));
}

async function ask(url: string, payload: Buffer): Promise<number> {
  const started = performance.now();
  const [response] = await once(request(`${url}/v1/messages`, { method: 'POST', agent }).end(payload), 'response');
  const answer = await text(response);
  if (response.statusCode !== 200) throw new Error(answer);
  return performance.now() - started;
}
