import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { createFolder, createRepo } from '@pan/fixtures';
import { afterEach, expect, test, vi } from 'vitest';
import { verbs } from '../src/verbs/index.ts';
import { pottery } from './hook/project.ts';
import { pan } from './pan.ts';

const NONSENSE = 'nö "such" thing';
/** These need no project and no argument, and run for long. They have tests of their own. */
const swept = verbs.filter(({ name }) => name !== 'demo' && name !== 'mcp');

afterEach(() => vi.unstubAllEnvs());

/** A machine with git and nothing else, so that no verb can start a host or a test run. */
function bareMachine() {
  const home = createFolder({ 'bin/.keep': '' });
  symlinkSync(execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim(), home.path('bin/git'));
  for (const name of Object.keys(process.env).filter((key) =>
    /^(?:XDG|PAN|CLAUDE|CODEX|GEMINI|COPILOT|OPENCODE)_/.test(key),
  ))
    vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', home.root);
  vi.stubEnv('PATH', home.path('bin'));
  return { env: { HOME: home.root, PATH: home.path('bin') } };
}

/** The verb with `text` for each argument and each flag that it needs. */
function lineOf({ name, args = {}, flags = {} }, text) {
  const required = Object.entries(flags).filter(([, flag]) => flag.required);
  const fill = ({ choices, type }) => choices?.[0] ?? (type === 'number' ? '1' : text);
  return [
    ...name.split(' '),
    ...Object.keys(args).map(() => text),
    ...required.map(([flag, definition]) => `--${flag}=${fill(definition)}`),
  ];
}

test.each([
  ['no project', () => createFolder(), '1'],
  ['an empty planning folder', () => createRepo({ '.planning/.keep': '' }), '1'],
  ['nonsense for arguments', pottery, NONSENSE],
  ['empty arguments', pottery, ''],
])('with %s, every verb answers or says what is wrong', { timeout: 240_000 }, async (_, create, text) => {
  const [scene, machine] = [create(), bareMachine()];
  const isPlanned = scene.exists('.planning/ROADMAP.md');
  for (const verb of isPlanned ? swept.filter((one) => lineOf(one, text).join(' ') !== one.name) : swept) {
    const project = scene.exists('.planning') ? scene : createFolder();
    const line = lineOf(verb, text);
    const { exitCode, stdout, stderr } = await pan(project.root, line, machine);
    const said = `${stdout}\n${stderr}`;
    expect
      .soft(said, line.join(' '))
      .not.toMatch(/bug in PAN|\n\s+at .*:\d+|\bE[A-Z]{4,}: |\bundefined\b|\bNaN\b|\[object /);
    if (exitCode === 2) expect.soft(said, line.join(' ')).toMatch(/^pan: .+\n.+/m);
    else expect.soft(exitCode, line.join(' ')).toBeOneOf(stdout === '' ? [0] : [0, 1]);
  }
});

test('a missing argument or an unknown flag is bad usage, in one JSON value', async () => {
  const { root } = createFolder();
  const needy = verbs.filter(({ args = {}, flags = {} }) =>
    [...Object.values(args).map(({ arity }) => !arity), ...Object.values(flags).map(({ required }) => required)].some(
      Boolean,
    ),
  );
  expect(needy.length).toBeGreaterThan(50);
  const lines = [
    ...needy.map(({ name }) => name.split(' ')),
    ...verbs.map((verb) => [...lineOf(verb, '1'), '--nonsense']),
  ];
  for (const line of lines) {
    const { exitCode, stdout } = await pan(root, ['--json', ...line]);
    expect.soft([exitCode, JSON.parse(stdout).error.code], line.join(' ')).toEqual([2, 'usage']);
  }
});
