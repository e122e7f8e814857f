import { truncateSync } from 'node:fs';
import { createFolder, damaged } from '@pan/fixtures';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recording, replaying, upstream } from '../src/index.ts';
import { anthropicText, client, KEY, pieces, standIn } from './stand-in.ts';

// Put together, so that no scanner takes this file for a leak.
const TOKEN = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');

async function record(answer, talk, surroundings) {
  const { options, requests } = await standIn(answer);
  const source = recording(upstream(options), surroundings);
  await talk(await client(source));
  const folder = createFolder();
  await source.save(folder.path('cassette.json'));
  const replay = async (where) => client(await replaying(folder.path('cassette.json'), where));
  return { replay, requests, stored: folder.read('cassette.json') };
}

const machine = ({ root, date, commit, session, os, ms, clock }) => ({
  places: { project: root },
  turns: [
    `You build.\nWorking directory: ${root}\nOS Version: ${os}\nToday is ${date}.\nNotes: ${root.replaceAll('/', '-')}/${session}`,
    'Go',
    'Looking',
    `${commit} Start\n# duration_ms ${ms}\nProcess Group PGID: ${Math.round(ms * 1000)}\n${clock}`,
  ],
  answer: `In ${root}/a.js, ${commit.slice(0, 7)} of ${date} broke ${session}.`,
});
const [HERE, THERE] = [
  [
    '/home/ann/shop',
    '2031-05-09',
    '9fceb02d0ae598e9',
    '0b9e5a1c-7d1e-4f0a-9c3b-2f6d8e4a1b7c',
    'Linux 6.1',
    43.12345678,
    'Fri May  9 09:05:00 UTC 2031',
  ],
  [
    '/srv/ci/7/work',
    '2032-11-30',
    '1234567aaaaaaaaa',
    'f47ac10b-58cc-4372-a567-0e02b2c3d479',
    'Darwin 24',
    1200,
    'Tue Nov 30 23:59:01 +14 2032',
  ],
].map(([root, date, commit, session, os, ms, clock]) => machine({ root, date, commit, session, os, ms, clock }));

test("a replay survives another machine, path, date, commit and session, and answers with today's", async () => {
  const { replay, stored } = await record(
    () => anthropicText(HERE.answer),
    ({ ask }) => ask(...HERE.turns),
    HERE,
  );
  expect(stored).not.toMatch(/ann|9fceb02|2031|0b9e5a1c|Linux/);
  expect(await (await replay(THERE)).ask(...THERE.turns)).toBe(THERE.answer);
});

test('a host may list its skills in any order', async () => {
  const listing = (...names) => names.map((name) => `  <skill>\n    <name>${name}</name>\n  </skill>`).join('\n');
  const { replay } = await record(
    () => anthropicText('Hi'),
    ({ ask }) => ask(listing('a', 'b'), 'Go'),
  );
  const { ask } = await replay();
  expect(await ask(listing('b', 'a'), 'Go')).toBe('Hi');
  expect(await ask(listing('b', 'c'), 'Go')).toContain('Drift');
});

const SAID = `Use ${KEY} or ${TOKEN} in /home/ann/shop/src`;
const chunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });

test.each([
  ['/v1/messages', { messages: [{ role: 'user', content: TOKEN }] }, anthropicText(SAID)],
  [
    '/v1/responses',
    { input: [] },
    [
      ...pieces(SAID).map((delta) => ({ type: 'response.output_text.delta', delta })),
      { type: 'response.output_item.done', item: { content: [{ text: SAID }] } },
    ],
  ],
  ['/v1/chat/completions', { messages: [] }, [...pieces(SAID).map((content) => chunk({ content })), chunk({}, 'stop')]],
  [
    '/v1/chat/completions',
    { messages: [] },
    pieces(SAID).map((piece) => chunk({ tool_calls: [{ index: 0, function: { arguments: piece } }] })),
  ],
  [
    '/v1beta/models/m:streamGenerateContent',
    { contents: [] },
    pieces(SAID).map((text) => ({ candidates: [{ content: { parts: [{ text }] } }] })),
  ],
])('%s: secrets and paths are scrubbed, even when the stream splits them', async (path, body, events) => {
  const { replay, stored } = await record(
    () => events,
    ({ post }) => post(path, body),
    HERE,
  );
  expect(stored).not.toMatch(/key-o|ghp_|\/ann|cookie|the-hosts-own/);
  const replayed = await (await (await replay(THERE)).post(path, body)).text();
  expect(replayed).toContain('Use <<secret>> or <<secret>> in /srv/ci/7/work/src');
});

test('agents that run side by side each get their own answers, even with the same task', async () => {
  let count = 0;
  const talk = async ({ ask }, order = [0, 1]) => {
    const [other, ...firsts] = [await ask('You test', 'Go'), await ask('You vote', 'Go'), await ask('You vote', 'Go')];
    const lasts = [];
    for (const voter of order)
      lasts[voter] = await ask('You vote', 'Go', firsts[voter], 'ok', 'Same call', 'Same result');
    return [other, ...firsts, ...lasts];
  };
  const { replay } = await record(() => anthropicText(`Answer ${++count}`), talk);
  expect(await talk(await replay(), [1, 0])).toEqual([1, 2, 3, 4, 5].map((number) => `Answer ${number}`));
});

const BUILDER = '---\nname: builder\n---\nYou build.\nKeep to the plan of 2030-01-01.\nRun the tests.\nCommit.\n';
const JUDGE = 'You judge.\nRead the diff.\nRun the tests.\nSay why.\n';
const bodyOf = (file) => `A host's own text.\n${file.replace(/^---.*?---\n/s, '')}`;

async function replayAfter({ builder = BUILDER, judge = JUDGE, result = 'ok', carryOn = false }) {
  const talk = async ({ ask }, first, second, output) => [
    await ask(bodyOf(first), 'Build'),
    await ask(bodyOf(second), 'Judge'),
    await ask(bodyOf(second), 'Judge', 'Fine', output),
  ];
  const prompts = (first, second) => ({ 'agents/builder.md': first, 'agents/judge.md': second });
  const recorded = await record(
    () => anthropicText('Fine'),
    (asker) => talk(asker, BUILDER, JUDGE, 'ok'),
    { prompts: prompts(BUILDER, JUDGE) },
  );
  const asker = await recorded.replay({ prompts: prompts(builder, judge), carryOn });
  const answers = await talk(asker, builder, judge, result);
  expect(recorded.requests).toHaveLength(3);
  return { answers, drift: asker.double.exchanges.flatMap(({ drift }) => drift ?? []) };
}

test('an edit is drift that names the agent, the file and the lines, even if only a date changed', async () => {
  const { answers, drift } = await replayAfter({ builder: BUILDER.replace('2030', '2031') });
  expect(answers).toEqual([
    `400 Drift in builder: agents/builder.md has changed since the recording.
- Keep to the plan of 2030-01-01.
+ Keep to the plan of 2031-01-01. (line 5)`,
    'Fine',
    'Fine',
  ]);
  expect(drift).toMatchObject([{ agent: 'builder', file: 'agents/builder.md' }]);
});

test('a line that is gone is traced to its file, and a replay can carry on past it', async () => {
  const { answers, drift } = await replayAfter({ judge: JUDGE.replace('Say why.\n', ''), carryOn: true });
  expect(answers).toEqual(['Fine', 'Fine', 'Fine']);
  expect(drift[0]).toMatchObject({
    agent: 'judge',
    file: 'agents/judge.md',
    lines: [{ change: 'removed', text: 'Say why.', line: 3 }],
  });
});

test('another tool result is drift too, and is never carried past', async () => {
  const { answers } = await replayAfter({ result: '1 failed', carryOn: true });
  expect(answers[2]).toBe('400 Drift in judge: turn 1 went differently since the recording.\n- ok\n+ 1 failed');
});

test('a cassette that is missing or damaged says so', async () => {
  const folder = createFolder({ 'torn.json': '{ "version": 1, "ope', 'other.json': '{}' });
  await expect(replaying(folder.path('none.json'))).rejects.toThrow('There is no cassette');
  await expect(replaying(folder.path('torn.json'))).rejects.toThrow('is damaged');
  await expect(replaying(folder.path('other.json'))).rejects.toThrow('is not a cassette');
});

test('a cassette past the limit is refused unread', async () => {
  const file = createFolder({ 'huge.json': '' }).path('huge.json');
  truncateSync(file, 200_000_001);
  await expect(replaying(file)).rejects.toThrow('over the limit of 200 MB');
});

test('a cassette replays as an editor saves it, and a wrong field is damage and never drift', async () => {
  const { stored } = await record(
    () => anthropicText('Hello'),
    ({ ask }) => ask('You greet', 'Go'),
  );
  const folder = createFolder();
  const open = (text) => replaying(folder.write({ 'edited.json': text }).path('edited.json'));
  expect(await (await client(await open(`\uFEFF${stored.replaceAll('\n', '\r\n')}`))).ask('You greet', 'Go')).toBe(
    'Hello',
  );

  const isRefused = (cassette) =>
    open(JSON.stringify(cassette)).then(
      () => false,
      ({ code }) => code === 'bad_cassette',
    );
  await fc.assert(fc.asyncProperty(damaged(JSON.parse(stored), 3), isRefused), { seed: 1, numRuns: 100 });
});
