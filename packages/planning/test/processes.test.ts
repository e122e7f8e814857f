import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { createFolder } from '@pan/fixtures';
import { build } from 'tsup';
import { beforeAll, expect, test } from 'vitest';
import { executable } from '../../../tsup.base.ts';
import { addPhase, archiveMilestone, completePhase, insertPhase, Planning, removePhase } from '../src/index.ts';
import { KILN, plan, snapshot, tree } from './tree.ts';

let editor;
beforeAll(async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'editor-'));
  const entry = { editor: fileURLToPath(new URL('editor.ts', import.meta.url)) };
  await build({ ...executable({ entry, outDir, outExtension: () => ({ js: '.cjs' }) }), config: false, silent: true });
  editor = join(outDir, 'editor.cjs');
  return () => rmSync(outDir, { recursive: true });
});

test('20 processes that write at once lose nothing', async () => {
  const { planning, project } = tree(KILN);
  const run = (name, ...args) =>
    promisify(execFile)(process.execPath, [editor, name, JSON.stringify(args)], { cwd: project.root });
  const names = [...'abcdefghij'];
  await Promise.all(names.flatMap((name) => [run('addPhase', name), run('addDecision', { summary: name })]));
  expect(planning.state().decisions.toSorted()).toEqual(names);
  const added = planning.phases().slice(3);
  expect(added.map(({ name }) => name).toSorted()).toEqual(names);
  expect(added.map(({ id }) => Number(id))).toEqual(names.map((_, at) => at + 4));
});

const EDITS = { addPhase, archiveMilestone, completePhase, insertPhase, removePhase };
const FILES = { ...KILN, 'phases/02-x/.gitkeep': '', 'phases/03-x/03-01-PLAN.md': plan('phase: 03-x') };
const TICKED = { ...FILES, 'ROADMAP.md': KILN['ROADMAP.md'].replaceAll('- [ ]', '- [x]') };

const CASES = [
  ['completePhase', ['1', { requirements: ['CLY-01'], date: '2031-06-01' }], FILES],
  ['removePhase', ['2'], FILES],
  ['insertPhase', ['1', 'Urgent'], FILES],
  ['addPhase', ['Selling'], FILES],
  ['archiveMilestone', ['v1.0', { archivePhases: true, date: '2031-06-01' }], TICKED],
];

test.each(CASES)(
  '%s, killed at any write, leaves no torn file and is finished by running it again',
  async (name, args, files) => {
    const [{ project }, copies] = [tree(files), createFolder()];
    const before = snapshot(project);
    execFileSync(process.execPath, [editor, name, JSON.stringify(args), copies.root], { cwd: project.root });
    const after = snapshot(project);

    const moments = readdirSync(copies.root).map((write) => ({ root: copies.path(write) }));
    expect(moments.length).toBeGreaterThan(4);
    for (const killed of moments) {
      for (const [file, text] of Object.entries(snapshot(killed)).filter(([path]) => path.endsWith('.md'))) {
        expect([...Object.values(before), ...Object.values(after)], file).toContain(text);
      }
      // Stands in for the seconds that a dead process's lock takes to go stale.
      const lock = join(killed.root, '.planning/.pan.lock');
      for (const claim of readdirSync(lock)) utimesSync(join(lock, claim), 0, 0);
      await EDITS[name](Planning.open(killed.root), ...args);
      expect(snapshot(killed)).toEqual(after);
    }
  },
);

// A limit on the size of files cuts a write short as a full disk does, and takes no privilege.
test.skipIf(process.platform === 'win32').each(CASES)(
  '%s changes nothing if its roadmap does not fit on the disk',
  (name, args, files) => {
    const { project } = tree({ ...files, 'ROADMAP.md': files['ROADMAP.md'] + 'A note.\n'.repeat(2000) });
    const contents = () => [snapshot(project), readdirSync(project.root, { recursive: true }).sort()];
    const before = contents();
    const command = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, editor, name, JSON.stringify(args)];
    expect(execFileSync('sh', command, { cwd: project.root, encoding: 'utf8' })).toMatch(/\.planning.* larger than/);
    expect(contents()).toEqual(before);
  },
);

test('a completion that cannot be recorded changes nothing', async () => {
  const { planning, project } = tree(KILN);
  const before = snapshot(project);
  const record = () => Promise.reject(new Error('full'));
  await expect(completePhase(planning, '1', { requirements: ['CLY-01'], record })).rejects.toThrow('full');
  expect(snapshot(project)).toEqual(before);
});
