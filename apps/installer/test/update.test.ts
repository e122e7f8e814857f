import { createHash } from 'node:crypto';
import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { contents, createRuntime, install, runAsAgent, uninstall } from './installer.ts';

const PLANNER = '.claude/agents/pan-planner.md';
const MANIFEST = '.claude/pan/manifest.json';
const SAVED = '.claude/pan-local-patches/agents/pan-planner.md';
const OWN_FILES = {
  '.claude/agents/pan-mine.md': 'Mine',
  '.claude/package.json': '{}',
  '.claude/pan/notes.md': 'Mine',
};

/** Makes it look as if an earlier version had installed this file. */
function installedEarlier(project, path, content) {
  const manifest = JSON.parse(project.read(MANIFEST));
  manifest.files[path.replace('.claude/', '')] = createHash('sha256').update(content).digest('hex');
  project.write({ [path]: content, [MANIFEST]: JSON.stringify(manifest) });
}

async function installedProject(files = {}) {
  const project = createRepo(files);
  await install(project);
  return project;
}

test('a second run changes nothing', async () => {
  const project = await installedProject();
  project.write({ '.claude/pan/node_modules/@pan/cli/.cache/code': 'Left by a run' });
  const before = contents(project);
  expect((await install(project)).stdout).toContain('Already up to date');
  expect(contents(project)).toEqual(before);
});

test('an update replaces old files and the runtime, and removes what is no longer shipped', async () => {
  const project = await installedProject();
  const planner = project.read(PLANNER);
  installedEarlier(project, PLANNER, 'Old');
  installedEarlier(project, '.claude/commands/pan/retired.md', 'Old');
  await install(project, { runtime: createRuntime('two').root });
  expect(project.read(PLANNER)).toBe(planner);
  expect([project.exists(SAVED), project.exists('.claude/commands/pan/retired.md')]).toEqual([false, false]);
  expect(runAsAgent(project.path('.claude'), project.root, '').stdout).toBe('pan two\n');
});

test('an edit stays in place until there is a newer version, and is then saved beside earlier ones', async () => {
  const project = await installedProject();
  const planner = project.read(PLANNER);
  await install(project.write({ [PLANNER]: 'Edited' }));
  expect(project.read(PLANNER)).toBe('Edited');

  for (const edit of ['First edit', 'Second edit']) {
    installedEarlier(project, PLANNER, 'Old');
    await install(project.write({ [PLANNER]: edit }));
  }
  expect([PLANNER, SAVED, `${SAVED}.2`].map((file) => project.read(file))).toEqual([
    planner,
    'First edit',
    'Second edit',
  ]);
});

test('an edit is saved with the version that it was made from, for merging', async () => {
  const project = await installedProject();
  installedEarlier(project, PLANNER, 'Old');
  installedEarlier(project, '.claude/pan/originals.json', JSON.stringify({ 'agents/pan-planner.md': 'Old' }));
  await install(project.write({ [PLANNER]: 'Old, and mine' }));
  expect([project.read(SAVED), project.read(`${SAVED}.base`)]).toEqual(['Old, and mine', 'Old']);
});

test.each([
  ['an empty project', {}],
  ["the user's own files", OWN_FILES],
  ["a file of the user's that had the name of one of PAN's", { [PLANNER]: Buffer.from('Caf\xe9\r\n', 'latin1') }],
])('install, update and uninstall restore %s byte for byte', async (_, files) => {
  const project = createRepo(files);
  const before = contents(project);
  await install(project);
  expect(project.read(PLANNER)).toContain('pan brief pan-planner');
  await install(project, { runtime: createRuntime('two').root });
  expect((await uninstall(project)).exitCode).toBe(0);
  expect(contents(project)).toEqual(before);
  expect((await uninstall(project)).stdout).toContain('not installed');
});

test('uninstall keeps an edited file and says so', async () => {
  const project = await installedProject();
  const { stdout } = await uninstall(project.write({ [PLANNER]: 'Edited' }));
  expect(stdout).toMatch(/keep +agents\/pan-planner.md/);
  expect(contents(project)).toEqual({ '.claude': null, '.claude/agents': null, [PLANNER]: 'Edited' });
});

test('an install that fails halfway leaves nothing, and a rerun makes it whole', async () => {
  const project = createRepo({ ...OWN_FILES, '.claude/commands': 'A file where a folder has to go' });
  expect(await install(project)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('commands') });
  expect(project.exists(PLANNER)).toBe(false);
  expect((await install(project.write({ '.claude/commands': null }))).exitCode).toBe(0);
  expect(contents(project)).toEqual(contents(await installedProject(OWN_FILES)));
});

test.each([
  ['a merge conflict', (project) => project.write({ [MANIFEST]: '<<<<<<< HEAD' })],
  ['another shape', (project) => project.write({ [MANIFEST]: '{}' })],
  ['a path outside its folder', (project) => installedEarlier(project, '.claude/../a.js', 'Source')],
])('a manifest with %s stops the run with nothing written', async (_, damage) => {
  const project = await installedProject();
  damage(project);
  const before = contents(project);
  expect(await uninstall(project)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('manifest.json') });
  expect(contents(project)).toEqual(before);
});
