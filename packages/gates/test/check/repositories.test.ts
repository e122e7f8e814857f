import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { check, defineGate } from '../../src/index.ts';
import { ADDS, BROKEN, FILES, library, TOUCHED, tests, verdictOn } from './library.ts';

const changedFiles = defineGate({
  name: 'files',
  run: ({ change }) => ({ fact: { status: 'passed', evidence: change.files.map(({ path }) => path).join() } }),
});
const changeIn = async ({ root }, base) =>
  (await check({ cwd: root, base, gates: [changedFiles] })).facts.files.evidence;

function cloneOf(project, ...flags) {
  const clone = createFolder();
  clone.git('clone', ...flags, `file://${project.root}`, '.');
  clone.git('config', 'user.name', 'Fixture');
  clone.git('config', 'user.email', 'fixture@example.com');
  return clone;
}

test('on a branch, the change starts where it left the default branch', async () => {
  const project = library();
  project.git('switch', '--create', 'feature');
  project.commit('Ours', { ours: '' });
  project.git('switch', 'main');
  project.commit('Theirs', { theirs: '' });
  project.git('switch', 'feature');
  expect(await changeIn(project.write({ untracked: '1' }))).toBe('ours,untracked');
});

test('a tag that is named like the base branch does not stand in for it', async () => {
  const project = library();
  project.git('switch', '--create', 'feature');
  project.git('tag', 'main', project.commit('Ours', { ours: '' }));
  expect(await changeIn(project, 'main')).toBe('ours');
});

test('on the default branch, the change is what its upstream lacks', async () => {
  const clone = cloneOf(library());
  await expect(changeIn(clone)).rejects.toMatchObject({ code: 'no_change', fix: expect.stringContaining('--base') });
  clone.commit('Local', { local: '' });
  expect(await changeIn(clone)).toBe('local');
});

test('a shallow clone that lacks the base says how to get it', async () => {
  const project = library();
  project.commit('Second', TOUCHED);
  await expect(changeIn(cloneOf(project, '--depth=1'), 'HEAD~1')).rejects.toMatchObject({
    code: 'unknown_base',
    fix: expect.stringContaining('--unshallow'),
  });
});

test('a shallow clone that has the base is judged', async () => {
  expect(
    (
      await verdictOn(
        cloneOf(library(), '--depth=1').write({ ...BROKEN, 'test/add.test.js': tests(ADDS.replace('5', '6')) }),
      )
    ).reasons,
  ).toEqual(['behaviour_changed']);
});

test('a repository with no commits is one change', async () => {
  expect((await verdictOn(createRepo().write(FILES))).report).toMatchObject({
    ok: true,
    base: null,
    facts: { red: { status: 'passed' } },
  });
});

test('odd file names and binary files hide nothing', async () => {
  const odd = "test/--é [a] $(x) 'q'.test.js";
  const project = library({
    [odd]: tests("test('odd', () => assert.equal(lib.add(3, 3), 6));"),
    'test/add.test.js': tests(ADDS.replace('3), 5', '2), 4')),
  });
  project.write({
    ...BROKEN,
    [odd]: tests("test('odd', () => assert.equal(lib.add(3, 3), 9));"),
    'logo\n.png': Uint8Array.of(0, 255, 1),
  });
  expect((await verdictOn(project)).report.reasons).toMatchObject([{ code: 'behaviour_changed', file: odd }]);
});

test('a test file that does not parse is unchecked', async () => {
  const { report } = await verdictOn(library().write({ 'test/new.test.js': tests("test('broken', () => {{{") }));
  expect(report).toMatchObject({
    ok: false,
    facts: { integrity: { status: 'not_checked' }, tests: { status: 'failed' } },
  });
});

test("a submodule's code is tested, and uncommitted edits in it are unchecked", async () => {
  const project = library({ 'lib.js': "export * from './vendor/lib.js';\n" });
  project.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    createRepo({ 'lib.js': FILES['lib.js'] }).root,
    'vendor',
  );
  expect((await verdictOn(project)).reasons).toEqual([]);
  expect((await verdictOn(project.write({ 'vendor/lib.js': BROKEN['lib.js'] }))).reasons).toEqual(['tests_not_run']);
});

test('a gate that could not check refuses, even if it gives no reason', async () => {
  const unsure = defineGate({
    name: 'licence',
    run: () => ({ fact: { status: 'not_checked', reason: 'No scanner.' } }),
  });
  const report = await check({ cwd: library().write(TOUCHED).root, gates: [unsure] });
  expect(report).toMatchObject({ ok: false, reasons: [{ code: 'licence_not_checked', message: 'No scanner.' }] });
});

test('an abort ends a hanging suite and rejects with its reason', async () => {
  const interrupt = new AbortController();
  const onEvent = ({ type }) => type === 'run-started' && setTimeout(() => interrupt.abort(new Error('enough')), 300);
  await expect(
    check({ cwd: library().write({ 'lib.js': 'for (;;);' }).root, signal: interrupt.signal, onEvent }),
  ).rejects.toThrow('enough');
});
