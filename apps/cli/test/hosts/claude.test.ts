import { expect, test } from 'vitest';
import { testHost } from './contract.ts';
import { stage } from './stage.ts';

const DONE = { say: 'Done' };

testHost('claude');

test("Claude Code runs pan from a subfolder, and its hook beside the user's own settings", async () => {
  const { pan, session } = stage('claude', { files: { '.claude/settings.json': '\uFEFF{ "env": { "A": "b" } }\r\n' } });
  const { own } = await session([{ shell: `cd src && ${pan} --help` }, { shell: `${pan} phase approve 1` }, DONE]);
  expect(own.at(-1).results).toEqual([
    { isError: false, text: expect.stringContaining('Usage') },
    { isError: true, text: expect.stringContaining('records that a person checked') },
  ]);
});

test('Claude Code ignores settings with a comment, hook and all, as the installer and the doctor say', async () => {
  const { pan, said, session, doctor } = stage('claude', { files: { '.claude/settings.json': '// Ours\n{}\n' } });
  const { own } = await session([{ shell: `echo unguarded; ${pan} phase approve 1` }, DONE]);
  expect(own.at(-1).results[0].text).toContain('unguarded');
  expect(said).toContain('Claude Code ignores');
  expect(doctor().loads.hooks).toBe(false);
});

test('Claude Code ends in a failure when its budget is spent', async () => {
  const { result } = await stage('claude').session([{ shell: 'true' }, { shell: 'true' }, DONE], { maxUsd: 0.001 });
  expect(result).toMatchObject({ ok: false, error: expect.stringContaining('budget_exhausted') });
});
