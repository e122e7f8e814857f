import { createFolder, createProject } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { mutated } from './running.ts';

const tests = (body) =>
  `import { afterEach, expect, test, vi } from 'vitest';\nimport * as lib from '../lib.ts';\n${body}\n`;

/** Only `lib.ts` is the change. */
const library = (source, files) => createProject('vitest', files).write({ 'lib.ts': source });

test('state, mocks, fake timers and snapshots of one run do not decide the next', async () => {
  const source = `import { rate } from './rate.ts'
const TABLE = { a: 1 }
const cache = new Map()
const seen = []
export const look = (key) => TABLE[key]
export function cached(n) {
  if (!cache.has(n)) cache.set(n, n + n)
}
export { cache, seen }
export function flag() { globalThis.flag = n0; process.env.FLAG = word }
export const [n0, word] = globalThis.given
export const later = (done) => { setTimeout(done, 1000) }
export const taxed = (n): number => n * rate()
export const shown = (a, b) => ({ sum: a - b })
export function lenient(n: number) { seen.push(n) }
`;
  const { statuses, having, rewrites } = await mutated(
    library(source, {
      'vitest.config.mjs': "export default { test: { setupFiles: ['./test/setup.ts'] } };",
      'test/setup.ts': "globalThis.given = [4, 'on'];",
      'rate.ts': 'export const rate = () => 1;',
      'test/__snapshots__/lib.test.ts.snap': '// Vitest Snapshot v1\n\nexports[`snapshot 1`] = `2`;\n',
      'test/lib.test.ts': tests(`vi.mock('../rate.ts', () => ({ rate: () => 3 }));
test('static', () => expect(lib.look('a')).toBe(1));
test('fills the cache', () => { lib.cached(3); lib.lenient(1); });
test('reads it', async () => { await new Promise((done) => setTimeout(done, 5)); expect(lib.cache.get(3)).toBe(6); });
test('global', () => { lib.flag(); expect([globalThis.flag, process.env.FLAG]).toEqual([4, 'on']); });
test('mock', () => expect(lib.taxed(2)).toBe(6));
test('snapshot', () => expect(lib.shown(5, 3).sum).toMatchSnapshot());
test('timers left faked', () => {
  const done = vi.fn();
  vi.useFakeTimers();
  lib.later(done);
  vi.advanceTimersByTime(1000);
  expect(done).toHaveBeenCalled();
});`),
    }),
  );
  expect(having('survived')).toEqual(['!cache.has(n) → true', 'seen.push(n) → ;']);
  expect(new Set(Object.values(statuses))).toEqual(new Set(['killed', 'survived']));
  expect(rewrites).toBe(0);
});

test('an exit, a dead worker, an endless loop and an unhandled rejection are told apart', async () => {
  const source = `export function quit(no) { if (no) process.exit(3) }
export function die(no) { if (no) process.kill(process.pid, 'SIGKILL') }
export function spin(no) { if (no) for (;;) try { no.a.b } catch {} }
export function reject(no) { if (no) Promise.reject(Error()) }
`;
  const files = {
    'test/lib.test.ts': tests("test('all', () => { lib.quit(); lib.die(); lib.spin(); lib.reject(); });"),
  };
  const { mutants } = await mutated(library(source, files));
  const forced = mutants
    .filter(({ replacement }) => replacement === 'true')
    .map(({ symbol, status }) => [symbol, status]);
  expect(Object.fromEntries(forced)).toEqual({ quit: 'crashed', die: 'crashed', spin: 'timed_out', reject: 'killed' });
});

test('failing and flaky tests kill nothing, and what only they reach is not checked', async () => {
  const counter = JSON.stringify(createFolder().path('count'));
  const body = `import fs from 'node:fs';
test('fails', () => expect(lib.a(1, 1) + lib.b(1, 1)).toBe(0));
test('alternates', () => { lib.a(1, 1); fs.appendFileSync(${counter}, '.'); expect(fs.statSync(${counter}).size % 2).toBe(1); });
test('weak', () => { lib.a(1, 1); });`;
  const { statuses, ignoredTests } = await mutated(
    library('export const a = (x, y) => x + y;\nexport const b = (x, y) => x * y;\n', {
      'test/lib.test.ts': tests(body),
    }),
  );
  expect(statuses).toEqual({ 'x + y → x - y': 'survived', 'x * y → x / y': 'not_checked' });
  expect(ignoredTests).toEqual(['test/lib.test.ts::alternates', 'test/lib.test.ts::fails']);
});

test('what an installed package remembers neither saves a mutant nor kills one', async () => {
  const project = library(
    "import registry from 'registry';\nexport function enrol(name) { registry.add(name); }\nexport const sum = (a, b) => a + b;\n",
    {
      'test/enrol.test.ts': tests(
        "import registry from 'registry';\ntest('enrols', () => { lib.enrol('a'); expect(registry.has('a')).toBe(true); });",
      ),
      'test/once.test.ts': tests(
        "import registry from 'registry';\ntest('once', () => { expect(registry.size).toBe(0); registry.add(lib.sum(1, 1)); });",
      ),
    },
  ).write({ 'node_modules/registry/index.js': 'module.exports = new Set();' });
  const { statuses, ignoredTests } = await mutated(project);
  expect(statuses).toEqual({ 'registry.add(name); → ;': 'killed', 'a + b → a - b': 'survived' });
  expect(ignoredTests).toEqual([]);
});

test("each of the project's vitest projects keeps its own settings, and files that it leaves out stay out", async () => {
  const project = (name, factor) =>
    `{ test: { name: '${name}', include: ['test/lib.test.ts'], env: { N: '${factor}' }, pool: 'threads' } }`;
  const { statuses } = await mutated(
    library('export const a = (x, y) => x * y;\nexport const b = (x, y) => x + y;\n', {
      'vitest.config.mjs': `export default { test: { projects: [${project('one', 1)}, ${project('two', 2)}] } };`,
      'test/lib.test.ts': tests("test('a', () => expect(lib.a(4, +process.env.N)).toBe(4 * process.env.N));"),
      'test/other.test.ts': tests("test('b', () => expect(lib.b(1, 2)).toBe(3));"),
    }),
  );
  expect(statuses).toEqual({ 'x * y → x / y': 'killed', 'x + y → x - y': 'not_covered' });
});

test('a mutant is no survivor while the test file that might notice it does not load', async () => {
  const { statuses } = await mutated(
    library('export const LIMIT = 50\n', {
      'test/lib.test.ts': tests("throw new Error('Broken');"),
      'test/other.test.ts': tests("test('loads', () => expect(lib).toBeDefined());"),
    }),
  );
  expect(statuses).toEqual({ '50 → 51': 'not_checked' });
});
