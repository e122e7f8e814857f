import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'tsup';
import { beforeAll, expect, test } from 'vitest';
import { executable } from '../../../tsup.base.ts';
import { addPhase, archiveMilestone, completePhase, insertPhase, removePhase } from '../src/index.ts';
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

test.each([
  ['completePhase', ['1', { requirements: ['CLY-01'], date: '2031-06-01' }]],
  ['removePhase', ['2']],
  ['insertPhase', ['1', 'Urgent']],
  ['addPhase', ['Selling']],
  ['archiveMilestone', ['v1.0', { archivePhases: true, date: '2031-06-01' }], TICKED],
])(
  '%s, killed at any write, leaves no torn file and is finished by running it again',
  async (name, args, files = FILES) => {
    const whole = tree(files);
    const before = snapshot(whole.project);
    await EDITS[name](whole.planning, ...args);
    const after = snapshot(whole.project);

    let kills = 0;
    for (;;) {
      const { planning, project } = tree(files);
      const { status } = spawnSync(process.execPath, [editor, name, JSON.stringify(args), String(kills + 1)], {
        cwd: project.root,
      });
      if (status === 0) break;
      kills++;
      for (const [file, text] of Object.entries(snapshot(project)).filter(([path]) => path.endsWith('.md'))) {
        expect([...Object.values(before), ...Object.values(after)], file).toContain(text);
      }
      // Stands in for the seconds that a dead process's lock takes to go stale.
      const lock = project.path('.planning/.pan.lock');
      for (const claim of readdirSync(lock)) utimesSync(join(lock, claim), 0, 0);
      await EDITS[name](planning, ...args);
      expect(snapshot(project)).toEqual(after);
    }
    expect(kills).toBeGreaterThan(4);
  },
);
