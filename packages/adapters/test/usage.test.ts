import { utimesSync } from 'node:fs';
import { createFolder } from '@pan/fixtures';
import { loadPrompts } from '@pan/prompts';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { hostNamed } from '../src/index.ts';

// The hosts' own output is read in apps/cli/test/hosts. These are the cases that a short session does not bring about.

const jsonl = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const at = (minute) => `2027-01-02T10:${String(minute).padStart(2, '0')}:00.000Z`;

describe("Claude Code's transcripts", () => {
  const root = '/work/my.shop';
  const folder = '.claude/projects/-work-my-shop';
  const typed = (minute, name, args, cwd = root) => ({
    ...{ type: 'user', timestamp: at(minute), cwd },
    message: { content: `<command-name>${name}</command-name>\n<command-args>${args}</command-args>` },
  });
  const answer = (minute, id, fields, model = 'claude-opus-5') => ({
    ...{ type: 'assistant', timestamp: at(minute), cwd: root, ...fields },
    message: { id, model, usage: { input_tokens: 1000, output_tokens: 10 } },
  });
  const totals = (inputTokens, costUSD, fields) => ({
    type: 'cost-state',
    modelUsage: { 'claude-opus-5[1m]': { inputTokens, outputTokens: 20, costUSD } },
    ...fields,
  });
  const read = (files, query) =>
    hostNamed('claude').recordedUsage({ root, env: { HOME: createFolder(files).root }, ...query });

  test('each response counts once, under the command that was given before it', async () => {
    const huge = { type: 'user', message: { content: [{ text: 'é'.repeat(1_500_000) }] } };
    const usage = await read({
      [`${folder}/a.jsonl`]: `${jsonl(
        ...[answer(1, 'chat'), typed(2, '/pan:plan-phase', '2.1 --research'), answer(3, 'm'), answer(3, 'm'), huge],
        ...[answer(4, 'error', {}, '<synthetic>'), typed(5, '/model', 'opus'), typed(6, '/pan:cost', '3 days')],
        answer(7, 'n'),
      )}{"type":"assistant","mess`,
      [`${folder}/a/subagents/agent-1.jsonl`]: jsonl(answer(3, 'm'), answer(4, 'child')),
      [`${folder}/a/subagents/agent-1.meta.json`]: '{"agentType":"pan-planner"}',
    });
    expect(usage.sort((a, b) => a.at.localeCompare(b.at)).map((one) => [one.agent, one.command, one.phase])).toEqual([
      ['main', undefined, undefined],
      ['main', 'plan-phase', '2.1'],
      ['pan-planner', 'plan-phase', '2.1'],
      ['main', 'cost', undefined],
    ]);
  });

  test("what only the totals have is the host's, and a fork adds only its own", async () => {
    const copy = answer(1, 'm', { requestSessionId: 'a' });
    const usage = await read({
      [`${folder}/a.jsonl`]: jsonl(answer(1, 'm'), totals(1000, 1), totals(2000, 3)),
      [`${folder}/b.jsonl`]: jsonl(copy, answer(2, 'n'), totals(3000, 4)),
    });
    expect(usage.map(({ session, agent, tokens, usd }) => [session, agent, tokens.input, usd])).toEqual([
      ['a', 'main', 1000, 1.5],
      ['a', 'host', 1000, 1.5],
      ['b', 'main', 1000, undefined],
    ]);
  });

  test('a response that a kill kept from the transcript counts too', () => {
    const lines = [jsonl({ session_id: 'a' }, answer(1, 'm'), answer(2, 'n'), answer(2, 'n'))];
    for (const files of [{}, { [`${folder}/a.jsonl`]: jsonl(answer(1, 'm')) }]) {
      const env = { HOME: createFolder(files).root };
      expect(hostNamed('claude').readResult({ lines, exitCode: null, stderr: '', env }).tokens.input).toBe(2000);
    }
  });

  test("the host's guess at a price is not taken", async () => {
    const usage = await read({
      [`${folder}/a.jsonl`]: jsonl(answer(1, 'm'), totals(1000, 1, { hasUnknownModelCost: true })),
    });
    expect(usage[0]).toMatchObject({ agent: 'main' });
    expect(usage[0].usd).toBeUndefined();
  });

  test("a subfolder's sessions are the project's, and a neighbour's with a like name are not", async () => {
    const files = {
      [`${folder}/early.jsonl`]: jsonl(answer(1, 'a')),
      [`${folder}/late.jsonl`]: jsonl(answer(5, 'b')),
      [`${folder}-src/inner.jsonl`]: jsonl(answer(5, 'c', { cwd: `${root}/src` })),
      [`${folder}-src/neighbour.jsonl`]: jsonl(answer(5, 'd', { cwd: `${root}-src` })),
    };
    const home = createFolder(files);
    for (const file of Object.keys(files))
      utimesSync(home.path(file), 0, new Date(at(file.includes('inner') ? 30 : 10)));
    const sessions = async (query) =>
      (await read({}, { env: { HOME: home.root }, ...query })).map(({ session }) => session);
    expect(await sessions()).toEqual(['early', 'late', 'inner']);
    expect(await sessions({ since: at(2) })).toEqual(['late']);
    expect(await sessions({ changedSince: at(20) })).toEqual(['inner']);
  });
});

test('every command is known by its expanded text, and by its name', async () => {
  const { commands } = loadPrompts();
  const prompts = commands.flatMap(({ name, body }) => [body.replace('{{arguments}}', '4'), `$pan-${name} 4`]);
  const lines = prompts.flatMap((content, n) => {
    const timestamp = new Date(n * 1000).toJSON();
    return [
      { type: 'user.message', timestamp, data: { content } },
      { type: 'session.usage_record', id: `r${n}`, timestamp, data: { usage: { model: 'm', inputTokens: 1 } } },
    ];
  });
  const start = { type: 'session.start', data: { context: { cwd: '/shop' } } };
  const home = createFolder({ '.copilot/session-state/s/events.jsonl': jsonl(start, ...lines) });
  const usage = await hostNamed('copilot').recordedUsage({ root: '/shop', env: { HOME: home.root } });
  expect(usage.map(({ command }) => command)).toEqual(commands.flatMap(({ name }) => [name, name]));
  expect(usage.filter(({ command }) => command === 'exec-phase').map(({ phase }) => phase)).toEqual(['4', '4']);
});

describe('a rate limit', () => {
  afterEach(() => vi.useRealTimers());
  const local = (day, ...time) => ({ resetsAt: new Date(2027, 0, day, ...time).toJSON() });
  const limitOf = (host, ...events) => {
    vi.useFakeTimers({ now: new Date(2027, 0, 2, 16), toFake: ['Date'] });
    return hostNamed(host).readResult({ lines: [jsonl(...events)], exitCode: 1, stderr: '' }).rateLimit;
  };

  test.each([
    ["You've hit your usage limit. Try again at 5:04 PM.", local(2, 17, 5)],
    ["You've hit your usage limit. Upgrade, or try again at Jan 5th, 2027 12:30 AM.", local(5, 0, 31)],
    ["You've hit your session limit · resets 3pm (Europe/London)", local(3, 15, 1)],
    ['Rate limit reached for tokens per min. Please try again in 1.5s.', local(2, 16, 0, 1, 500)],
    ['Your quota will reset after 2h3m4s.', local(2, 18, 3, 4)],
    ['You have hit a rate limit. Please try again in 1 hour 20 minutes.', local(2, 17, 20)],
    ['exceeded retry limit, last status: 429 Too Many Requests', {}],
    ['Quota exceeded. Check your plan and billing details.', undefined],
    ['unexpected status 500, try again in 5s', undefined],
  ])('is read from "%s"', (message, expected) => {
    expect(limitOf('codex', { type: 'turn.failed', error: { message } })).toEqual(expected);
  });

  test("is read from Claude Code's event, unless the session failed for another reason", () => {
    const event = { type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt: 1_800_000_000 } };
    const failed = (api_error_status) => ({ type: 'result', is_error: true, result: 'API Error', api_error_status });
    expect(limitOf('claude', event, failed(429))).toEqual({ resetsAt: '2027-01-15T08:00:00.000Z' });
    expect(limitOf('claude', event, failed(500))).toBeUndefined();
  });
});

test('usage that a host printed but did not record still counts, each time', () => {
  const end = { type: 'turn.completed', usage: { input_tokens: 100, cached_input_tokens: 30, output_tokens: 5 } };
  const read = () => hostNamed('codex').readResult({ lines: [jsonl(end)], exitCode: 0, stderr: '' }).usage[0];
  expect(read()).toMatchObject({ model: 'unknown', tokens: { input: 70, cache_read: 30, output: 5 } });
  expect(read().session).not.toBe(read().session);
});
