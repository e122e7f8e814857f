import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { print, run } from './script.ts';

const PAN = fileURLToPath(new URL('../../cli/dist/pan.cjs', import.meta.url));
const ALLOWANCE_MS = 500;

run(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { runs: { type: 'string', default: '7' } },
  });
  for (const modules of positionals.length > 0 ? positionals.map(Number) : [10, 100]) {
    const root = mkdtempSync(join(tmpdir(), 'pan-bench-'));
    try {
      stage(root, modules);
      const commands = [['--test'], ['--test', `test/m${modules}.test.mjs`], [PAN, 'check']];
      const rounds = Array.from({ length: Number(values.runs) }, () => commands.map((args) => timed(root, args)));
      const [suite = 0, fresh = 0, check = 0] = commands.map((_, index) =>
        median(rounds.map((round) => round[index] ?? 0)),
      );
      print(
        `${modules} modules: suite ${suite} ms, new tests ${fresh} ms, budget ${suite + 2 * fresh + ALLOWANCE_MS} ms, pan check ${check} ms`,
      );
    } finally {
      rmSync(root, { recursive: true });
    }
  }
});

/** A committed node:test project, and one more module with its tests left uncommitted. */
function stage(root: string, modules: number): void {
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=', ...args], { cwd: root });
  for (const folder of ['src', 'test']) mkdirSync(join(root, folder));
  writeFileSync(join(root, 'package.json'), '{ "scripts": { "test": "node --test" } }');
  for (let index = 0; index < modules; index++) addModule(root, index);
  git('init', '--quiet');
  git('add', '--all');
  git('commit', '--quiet', '--no-gpg-sign', '--message=Start');
  addModule(root, modules);
}

function addModule(root: string, index: number): void {
  const names = Array.from({ length: 10 }, (_, offset) => `add${index}x${offset}`);
  const functions = names.map((name, offset) => `export function ${name}(n) {\n  return n + ${offset};\n}\n`);
  const tests = names.map(
    (name, offset) => `test('${name}', () => {\n  assert.equal(${name}(1), ${offset + 1});\n});\n`,
  );
  const imports = `import assert from 'node:assert';\nimport test from 'node:test';\nimport { ${names.join(', ')} } from '../src/m${index}.mjs';\n`;
  writeFileSync(join(root, `src/m${index}.mjs`), functions.join('\n'));
  writeFileSync(join(root, `test/m${index}.test.mjs`), [imports, ...tests].join('\n'));
}

function timed(cwd: string, args: string[]): number {
  const started = performance.now();
  execFileSync(process.execPath, args, { cwd, stdio: 'ignore' });
  return Math.round(performance.now() - started);
}

function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? 0;
}
