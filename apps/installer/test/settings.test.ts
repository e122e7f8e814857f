import { createFolder } from '@pan/fixtures';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { contents, install, uninstall } from './installer.ts';

const SETTINGS = '.claude/settings.json';
const MINE = '{ "matcher": "Edit", "hooks": [{ "type": "command", "command": "lint" }] }';
const COMMENTED = `// Team settings
{
  "model": "opus", // the default is too small
  "hooks": {
    "PreToolUse": [
      ${MINE} // keep this
    ]
  }
}
`;

function settingsOf(project) {
  const errors = [];
  const settings = parse(project.read(SETTINGS).trim(), errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  return settings;
}

test.each([
  COMMENTED,
  `\uFEFF${COMMENTED.replaceAll('\n', '\r\n')}`,
  '{"model":"opus"}',
  '{ "model": "opus" /* why */ }',
  '{\n\t"model": "opus",\n}',
  `{"hooks":{"Stop":[${MINE}]}}`,
  `{"hooks":{"PreToolUse":[${MINE},]}}`,
  '{"hooks":{"PreToolUse":[]}}',
  '{"hooks":{"PreToolUse":[]},"hooks":{ }}',
  '{\n  // nothing yet\n}\n',
  '{\n}\n',
  '{}\n',
  '\n',
  '',
])('the hook is added to %j, and removed without a trace', async (original) => {
  const project = createFolder({ [SETTINGS]: original });
  await install(project);
  await install(project);
  const { hooks, statusLine, ...rest } = settingsOf(project);
  const { hooks: ownHooks = {}, ...ownRest } = parse(original.trim()) ?? {};
  const ours = { hooks: [{ command: expect.stringContaining('pan-hook') }] };
  for (const event of ['PreToolUse', 'Stop']) expect(hooks[event]).toMatchObject([...(ownHooks[event] ?? []), ours]);
  expect(statusLine.command).toContain('pan-hook');
  expect(rest).toEqual(ownRest);
  await uninstall(project);
  expect(project.read(SETTINGS)).toBe(original);
});

test("comments stay beside what they describe, and new lines end as the file's do", async () => {
  const project = createFolder({ [SETTINGS]: COMMENTED.replaceAll('\n', '\r\n') });
  await install(project);
  expect(project.read(SETTINGS)).toContain(`${MINE}, // keep this\r\n      {\r\n        "matcher": "Bash`);
  expect(project.read(SETTINGS)).not.toMatch(/[^\r]\n/);
});

test.each([
  ['\n    ]', `,\n${MINE}]`, { hooks: { PreToolUse: [JSON.parse(MINE)] } }],
  ['"PreToolUse": [', `"PreToolUse": [${MINE}, // mine`, { hooks: { PreToolUse: [JSON.parse(MINE)] } }],
  ['"hooks": {', '"hooks": { "PreCompact": [],', { hooks: { PreCompact: [] } }],
  ['\n}', ', "model": "opus" }', { model: 'opus' }],
])('what the user adds later (%j to %j) outlives uninstall', async (from, to, left) => {
  const project = createFolder();
  await install(project);
  await uninstall(project.replace(SETTINGS, from, to));
  expect(settingsOf(project)).toEqual(left);
});

test.each([
  [COMMENTED, true],
  ['{"model":"opus",}', true],
  ['\uFEFF{"env":{"URL":"https://example.com"}}', false],
])('whether the host will ignore %j is said: %s', async (original, ignored) => {
  const { stdout } = await install(createFolder({ [SETTINGS]: original }));
  expect(stdout.includes('Claude Code ignores')).toBe(ignored);
});

test('a hook that the user tuned is neither doubled nor removed', async () => {
  const project = createFolder();
  await install(project);
  const tuned = project.replace(SETTINGS, '"timeout": 10', '"timeout": 30').read(SETTINGS);
  await install(project);
  expect(project.read(SETTINGS)).toBe(tuned);
  expect((await uninstall(project)).stdout).toContain('you edited the hook');
  expect(settingsOf(project)).toEqual({ hooks: { PreToolUse: JSON.parse(tuned).hooks.PreToolUse } });
});

test("uninstalling takes PAN's hook out of a group that the user has added to", async () => {
  const project = createFolder();
  await install(project);
  const [settings, mine] = [settingsOf(project), { type: 'command', command: 'mine' }];
  const [group] = settings.hooks.PreToolUse;
  group.hooks.push(mine);
  await uninstall(project.write({ [SETTINGS]: JSON.stringify(settings) }));
  expect(settingsOf(project)).toEqual({ hooks: { PreToolUse: [{ ...group, hooks: [mine] }] } });
});

test("a status line of the user's is neither replaced nor hidden", async () => {
  const mine = { [SETTINGS]: '{ "statusLine": { "command": "mine" } }' };
  const [withOwn, plain] = [createFolder(mine), createFolder()];
  await install(withOwn);
  await install(plain, { env: { HOME: createFolder(mine).root } });
  expect([withOwn, plain].map((project) => settingsOf(project).statusLine)).toEqual([{ command: 'mine' }, undefined]);
});

test('an update replaces the hook of an earlier version', async () => {
  const project = createFolder({ [SETTINGS]: COMMENTED });
  await install(project);
  const current = contents(project);
  for (const file of [SETTINGS, '.claude/pan/manifest.json']) project.replace(file, '"Bash|', '"Shell|');
  await install(project);
  expect(contents(project)).toEqual(current);
});

test.each([
  ['{\n  "model": "opus"\n  "env": {}\n}', 'settings.json:3 cannot be read: comma expected'],
  ['[]', 'not an object'],
  ['{"hooks":[]}', '"hooks" is not an object'],
  ['{"hooks":{"PreToolUse":{}}}', '"PreToolUse" is not an array'],
  [Buffer.from('\uFEFF{}', 'utf16le'), 'UTF-8'],
])('unreadable settings (%#) stop the install with nothing written', async (content, cause) => {
  const project = createFolder({ [SETTINGS]: content });
  const before = contents(project);
  expect(await install(project)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
  expect(contents(project)).toEqual(before);
});
