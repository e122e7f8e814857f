import { loadPrompts } from '@pan/prompts';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { hostNamed } from '../src/index.ts';

const claude = hostNamed('claude');

describe('render', () => {
  const files = claude.render(loadPrompts(), { pan: 'pan' });
  const frontmatter = (path) => parse(files[path].split('---\n')[1]);

  test('an agent gets the tools for its capabilities', () => {
    expect(frontmatter('agents/pan-executor.md').tools).toContain('Edit');
    expect(frontmatter('agents/pan-verifier.md')).toMatchObject({
      name: 'pan-verifier',
      tools: 'Read, Glob, Grep, Write, Bash',
    });
  });

  test('a command holds nothing that the host would expand, apart from its arguments', () => {
    const commands = Object.entries(files).filter(([path]) => path.startsWith('commands/pan/'));
    expect(files['commands/pan/exec-phase.md']).toContain('$ARGUMENTS');
    for (const [path, text] of commands) expect(text, path).not.toMatch(/\$\d|!`|\s@\S/);
  });
});

describe('launch', () => {
  const request = { command: 'exec-phase', args: ['2', '--unattended'], env: { PATH: '/bin' } };
  const blocks = ({ stdin }) => JSON.parse(stdin).message.content.map(({ text }) => text);

  test('runs the installed command, with no bypass and no budget unless given one', () => {
    const launch = claude.launch(request);
    expect(blocks(launch)).toEqual(['/pan:exec-phase 2 --unattended']);
    expect(launch.argv[0]).toBe('claude');
    expect(launch.argv.join(' ')).not.toMatch(/dangerous|bypass|trust|budget/i);
    expect(launch.env.PATH).toBe('/bin');
    expect(claude.launch({ ...request, maxUsd: 0.5 }).argv).toContain('--max-budget-usd=0.5');
  });

  test('keeps notes apart from the command', () => {
    const notes = '--help\n\0 "$0" @a.txt';
    expect(blocks(claude.launch({ ...request, notes }))).toEqual([notes, '/pan:exec-phase 2 --unattended']);
    expect(blocks(claude.launch({ ...request, notes: '\n' }))).toHaveLength(1);
  });
});

describe('readResult', () => {
  const result = (fields) => JSON.stringify({ type: 'result', subtype: 'success', is_error: false, ...fields });
  const read = (lines, exitCode = 0, stderr = '') => claude.readResult({ lines, exitCode, stderr });

  test('takes the last result, whose cost includes the earlier ones', () => {
    const lines = [result({ result: 'Waiting', total_cost_usd: 1 }), result({ result: 'Done', total_cost_usd: 3 })];
    expect(read(['a warning', 'null', ...lines, '{"type":"system"}'])).toMatchObject({
      ok: true,
      text: 'Done',
      costUsd: 3,
      usage: [{ usd: 3 }],
    });
  });

  test('an API error is a failure, though its subtype says success', () => {
    const line = result({ is_error: true, terminal_reason: 'api_error', result: 'Invalid API key', total_cost_usd: 0 });
    expect(read([line], 1)).toMatchObject({ ok: false, costUsd: 0, error: expect.stringContaining('Invalid API key') });
  });

  test('an agent that the API cut off fails the session, unless one of its type returned later', () => {
    const spawn = (id, subagent_type, content, is_error) =>
      [
        { type: 'assistant', message: { content: [{ type: 'tool_use', id, input: { subagent_type } }] } },
        { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: id, content, is_error }] } },
      ].map((event) => JSON.stringify(event));
    const words = 'Agent terminated early due to an API error: API Error: Request rejected (429)';
    const cut = spawn('a', 'pan-executor', words, true);
    const after = (...lines) => read([...lines.flat(), result({ result: 'Done' })]);
    expect(after(cut, spawn('b', 'pan-reviewer', 'pass'))).toMatchObject({
      ok: false,
      error: expect.stringContaining(words),
      rateLimit: {},
    });
    expect(after(cut, spawn('b', 'pan-executor', 'complete')).ok).toBe(true);
    expect(after(spawn('a', undefined, words, true), spawn('b', 'pan-executor', words)).ok).toBe(true);
  });

  test.each([
    [[], 0, 'gave no result'],
    [['{"type":"result","is_er'], 1, 'unknown option'],
    [[result({ result: 'Waiting' })], null, 'signal'],
  ])('%j with exit code %j is a failure', (lines, exitCode, cause) => {
    expect(read(lines, exitCode, 'unknown option')).toMatchObject({ ok: false, error: expect.stringContaining(cause) });
  });
});
