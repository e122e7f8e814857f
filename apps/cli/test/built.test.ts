import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createFolder } from '@pan/fixtures';
import { expect, test, vi } from 'vitest';
import manifest from '../../../package.json';
import { builtShop, bytesOf, HEADER, OLD_TESTS } from './gates/shop.ts';

// These run the build, as a user does.
const bin = (name) => fileURLToPath(new URL(`../../../${manifest.bin[name]}`, import.meta.url));

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('the demo is refused once, completes both phases, and says that its agent is scripted', () => {
  const folder = createFolder();
  const output = execFileSync(bin('pan'), ['demo', '--dir', folder.root], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH, HOME: folder.root },
  });
  expect(output).toMatch(
    /agent is scripted.*All tests pass.*✗ test_integrity.*Phase 1 is complete.*Phase 2 is complete.*pan check/s,
  );
  expect(folder.read('.planning/roadmap.md').match(/\[x\]/g)).toHaveLength(2);
  expect(folder.git('status', '--short')).toBe('');

  const page = readFileSync(new URL(output.trim().split(/\s/).at(-1)), 'utf8');
  expect(page).toMatch(/Scripted demo.*Both phases are complete.*CART-01.*All tests pass.*The gate refused/s);
  const status = execFileSync(bin('pan'), ['status', '--html', '--cwd', folder.root], { encoding: 'utf8' });
  expect(status).toMatch(/^<!doctype html>.*CART-02.*lists the items and the total/s);
});

test('pan-tools prints one JSON value, with progress kept off stdout', () => {
  const output = execFileSync(bin('pan-tools'), ['phase', 'gate', '1', '--cwd', builtShop().root], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  expect(JSON.parse(output)).toMatchObject({ ok: true, verdict: 'passed', facts: { tests: { status: 'passed' } } });
});

test.each(['SIGINT', 'SIGKILL'])(
  '%s in the middle of the gate leaves the project as it was, and no test running',
  async (signal) => {
    const [outside, temp] = [createFolder(), createFolder()];
    const hangs = `${HEADER}import fs from 'node:fs';\nfs.writeFileSync(${JSON.stringify(outside.path('pid'))}, String(process.pid));\nfor (;;);\n`;
    const shop = builtShop().write({ stashed: '' });
    shop.git('stash', '--include-untracked');
    shop.write({ [OLD_TESTS]: hangs, staged: '' }).git('add', 'staged');
    const before = bytesOf(shop);

    const gate = spawn(bin('pan'), ['phase', 'complete', '1'], {
      cwd: shop.root,
      env: { ...process.env, TMPDIR: temp.root },
    });
    await vi.waitUntil(() => outside.exists('pid') && outside.read('pid'), 60_000);
    gate.kill(signal);
    const [exitCode] = await once(gate, 'exit');
    await vi.waitUntil(() => !isAlive(Number(outside.read('pid'))), 20_000);

    expect(bytesOf(shop)).toEqual(before);
    if (signal === 'SIGINT') expect({ exitCode, left: readdirSync(temp.root) }).toEqual({ exitCode: 130, left: [] });
  },
);

test('a verb that only reads loads none of the slow built-in modules', () => {
  const project = createFolder({
    '.planning/state.md': '# State\n',
    'list.cjs': "process.on('exit', () => require('fs').writeFileSync('loaded', process.moduleLoadList.join('\\n')));",
  });
  execFileSync(process.execPath, ['--require', './list.cjs', bin('pan-tools'), 'state'], { cwd: project.root });
  expect(project.read('loaded').match(/^NativeModule (child_process|crypto|http)$/gm)).toBeNull();
});
