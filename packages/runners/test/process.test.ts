import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createFolder } from '@pan/fixtures';
import { build } from 'tsup';
import { expect, test } from 'vitest';
import { runProcess } from '../src/index.ts';

const node = (code) => [process.execPath, '-e', code];

// Ignores a polite request to stop, and starts one child inside its process group and one outside.
const TREE = `process.on('SIGTERM', () => {});
  const start = (detached) => require('child_process').spawn('sleep', ['600'], { detached, stdio: 'inherit' }).pid;
  console.log(process.pid, start(false), start(true));`;

async function expectGone(line) {
  const states = async () =>
    (await runProcess(['ps', '-o', 'stat=', '-p', line.trim().replaceAll(' ', ',')], { cwd: '.' })).output;
  expect(line).toMatch(/^\d+( \d+)*\s*$/);
  await expect.poll(states, { timeout: 10_000 }).not.toMatch(/^\s*[^Z\s]/m);
}

test('passes input in and lines out', async () => {
  const lines = [];
  const result = await runProcess('cat; echo é >&2; exit 3', {
    cwd: '.',
    input: 'a\r\nb',
    onLine: (...line) => lines.push(line),
  });
  expect(result).toMatchObject({ exitCode: 3, timedOut: false });
  expect(lines.toSorted()).toEqual([
    ['a', 'stdout'],
    ['b', 'stdout'],
    ['é', 'stderr'],
  ]);
});

test('ends the whole tree at the timeout', async () => {
  const result = await runProcess(node(TREE), { cwd: '.', timeoutMs: 2000 });
  expect(result).toMatchObject({ exitCode: null, timedOut: true });
  await expectGone(result.output);
});

test('ends the whole tree when aborted, and rejects with the reason', async () => {
  const controller = new AbortController();
  const running = runProcess(node(TREE), {
    cwd: '.',
    signal: controller.signal,
    onLine: (line) => controller.abort(line),
  });
  await expectGone(await running.catch((reason) => reason));
});

test('ends what a finished command left running', async () => {
  await expectGone((await runProcess('sleep 600 & echo $!', { cwd: '.' })).output);
});

test('ends the whole tree when its own process is killed', async () => {
  const folder = createFolder();
  const entry = { library: fileURLToPath(new URL('../src/process/run-process.ts', import.meta.url)) };
  const esbuildOptions = (options) => Object.assign(options, { conditions: ['@pan/source'] });
  await build({
    entry,
    esbuildOptions,
    outDir: folder.root,
    outExtension: () => ({ js: '.cjs' }),
    format: 'cjs',
    noExternal: [/./],
    config: false,
    silent: true,
  });
  const code = `require('./library.cjs').runProcess(${JSON.stringify(node(TREE))}, { cwd: '.', onLine: (line) => console.log(line) })`;
  const parent = spawn(process.execPath, ['-e', code], { cwd: folder.root });
  const [pids] = await once(parent.stdout, 'data');
  parent.kill('SIGKILL');
  await expectGone(`${pids}`);
});

test('keeps only a tail of endless output, and cuts an endless line', async () => {
  const lengths = [];
  const command = 'head -c 100000000 /dev/zero; echo; echo end';
  const { output } = await runProcess(command, { cwd: '.', onLine: (line) => lengths.push(line.length) });
  expect(output).toHaveLength(8000);
  expect(output.slice(-4)).toBe('end\n');
  expect(lengths[0]).toBeLessThan(17_000_000);
});

test('names a program that is missing', async () => {
  await expect(runProcess(['no-such-program'], { cwd: '.' })).rejects.toMatchObject({ code: 'program_missing' });
});
