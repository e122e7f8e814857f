import { createFolder, createProject } from '@pan/fixtures';
import { expect } from 'vitest';
import { mutated } from './running.ts';

const HEAD = "import assert from 'node:assert';\nimport { after, beforeEach, describe, test } from 'node:test';\n";
const tests = (body) => `${HEAD}import * as lib from '../lib.mjs';\n${body}\n`;

/** What the worker that serves node:test must get right on every version of Node. */
export function servesNodeTest(test, version = Number.parseInt(process.versions.node, 10)) {
  test('mutants share a process, and fail there in every way that they would in their own', async () => {
    const starts = createFolder({ pids: '' });
    const source = `const TABLE = { a: 1 }
export const look = (key) => TABLE[key]
export const sum = (a, b) => a + b
export const nested = (a, b) => a * b
export const late = (a, b) => a - b
export const atExit = (a, b) => b + a
export const inHook = (a, b) => b * a
export const pending = (a, b) => b - a
export const weak = (a, b) => a / b
`;
    const project = createProject('node', {
      'test/-é "one".test.mjs': tests(`import 'counter';
let runs = 0;
beforeEach(() => { runs++; });
test('ok 1 - \\t# SKIP', () => assert.deepEqual([lib.look('a'), runs], [1, 1]));
describe('group', () => {
  after(() => assert.equal(lib.inHook(2, 4), 8));
  test('same', () => { lib.weak(1, 2); });
  test('same', () => assert.equal(lib.sum(2, 3), 5));
});
test('outer', (t) => t.test('inner', () => assert.equal(lib.nested(2, 4), 8)));
test('late', () => { setTimeout(() => assert.equal(lib.late(5, 3), 2), 1); });
test('todo', { todo: true }, () => assert.equal(lib.pending(1, 3), 2));
process.on('exit', () => assert.equal(lib.atExit(1, 2), 3));`),
    }).write({
      'lib.mjs': source,
      'node_modules/counter/index.js': `require('node:fs').appendFileSync(${JSON.stringify(starts.path('pids'))}, '.');`,
    });
    const { having, rewrites, ignoredTests } = await mutated(project);
    expect(having('survived')).toEqual(['b - a → b + a', 'a / b → a * b']);
    expect(having('killed')).toHaveLength(7);
    expect({ rewrites, ignoredTests, starts: starts.read('pids') }).toEqual({
      rewrites: 0,
      ignoredTests: [],
      starts: '..',
    });
  });

  test('a file that does less in the worker than in a process of its own gets one', async () => {
    const project = createProject('node', {
      'test/order.test.mjs': tests(`let isOpen = true;
await test('first', () => { if (isOpen) assert.equal(lib.sum(2, 3), 5); });
isOpen = false;`),
    }).write({ 'lib.mjs': 'export const sum = (a, b) => a + b\n' });
    expect(await mutated(project)).toMatchObject({ statuses: { 'a + b → a - b': 'killed' }, rewrites: 0 });
  });

  // From version 24, Node itself waits for ever.
  if (version >= 24) return;

  test('a test that is never called back fails at once', async () => {
    const project = createProject('node', {
      'test/waits.test.mjs': tests("test('calls back', (t, done) => { lib.call(done); });"),
    }).write({ 'lib.mjs': 'export function call(done) { done() }\n' });
    expect(await mutated(project)).toMatchObject({ statuses: { 'done() → ;': 'killed' }, rewrites: 0 });
  });
}
