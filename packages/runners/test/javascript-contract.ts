import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createRepo, fingerprint } from '@pan/fixtures';
import { expect } from 'vitest';
import { failureOf, manifest, run, withScratch } from './project.ts';

const ASSERT = "const assert = require('node:assert');";

export const dialects = {
  'node:test': {
    script: 'node --test --test-reporter=spec',
    head: `${ASSERT} const { describe, it, before, after } = require('node:test');`,
  },
  vitest: {
    script: 'vitest --reporter=dot --bail 1 -u',
    head: "import assert from 'node:assert'; import { describe, it, expect, beforeAll as before, afterAll as after } from 'vitest';",
    expectedFailure: 'it.fails',
  },
  jest: {
    script: 'NODE_OPTIONS=--no-warnings jest --bail -u',
    head: `${ASSERT} const before = beforeAll, after = afterAll;`,
    expectedFailure: 'it.failing',
  },
  mocha: { script: 'mocha --bail --parallel --reporter dot', head: ASSERT },
};

/** What every JavaScript runner must report alike. `create` makes a repository in which the runner is installed. */
export function keepsContract(
  test,
  { script, head, expectedFailure },
  { create = createRepo, env = {}, placesSyntaxErrors = true } = {},
) {
  const project = (tests, files = {}) => {
    const entries = Object.entries(tests).map(([name, body]) => [`test/${name}.test.js`, `${head}\n${body}\n`]);
    return create({ 'package.json': manifest({ test: script }), ...Object.fromEntries(entries), ...files });
  };

  test('reports each test, each failing hook and each file that does not load', async () => {
    const repo = project(
      {
        a: `describe('cart', () => {
          it('adds', () => {});
          describe('total', () => { it('is wrong', () => assert.strictEqual(1 + 1, 3)); });
          it('throws', () => { throw new TypeError('no basket'); });
          it.skip('waits', () => {});
        });
        describe('set-up', () => { before(() => { throw new Error('no database'); }); it('needs it', () => {}); });
        describe('tear-down', () => { after(() => { throw new Error('still open'); }); it('ran', () => {}); });`,
        broken: "require('../src/broken.js');\nit('never', () => {});",
        missing: "require('../src/missing.js');\nit('never', () => {});",
        syntax: "it('never', () => {});\nconst = 1;",
        z: "it('still runs', () => {});",
      },
      { 'src/broken.js': "\n\nthrow new Error('broken at import');\n" },
    );
    const before = fingerprint(repo.root);
    const result = await run(repo, { env });

    expect(result, result.output).toMatchObject({ outcome: 'finished', leaks: [], missing: [] });
    expect(result.exitCode).not.toBe(0);
    expect(result.statuses).toMatchObject({
      'test/a.test.js > cart > adds': 'passed',
      'test/a.test.js > cart > total > is wrong': 'failed',
      'test/a.test.js > cart > throws': 'failed',
      'test/a.test.js > cart > waits': 'skipped',
      'test/a.test.js > set-up > needs it': 'failed',
      'test/z.test.js > still runs': 'passed',
    });
    expect(result.tests.filter(({ failure }) => failure?.message.includes('still open'))).toHaveLength(1);
    expect(failureOf(result, 'is wrong')).toMatchObject({ kind: 'assertion', expected: '3', actual: '2' });
    expect(failureOf(result, 'throws')).toEqual({ kind: 'error', message: 'TypeError: no basket' });
    const [broken, missing, syntax] = result.loadFailures.toSorted((a, b) => a.file.localeCompare(b.file));
    expect(broken).toMatchObject({ file: 'test/broken.test.js', kind: 'import' });
    expect(broken.at).toContainEqual({ file: 'src/broken.js', line: 3 });
    expect(missing).toMatchObject({ file: 'test/missing.test.js', message: expect.stringContaining('missing.js') });
    expect(syntax).toMatchObject({ file: 'test/syntax.test.js', kind: 'compile' });
    if (placesSyntaxErrors) expect(syntax.at).toContainEqual({ file: 'test/syntax.test.js', line: 3 });
    expect(fingerprint(repo.root)).toBe(before);
  });

  test('runs only the files asked for, hides itself from them, and calls an exit an early end', async () => {
    const repo = project({
      plain: `it('sees no hook', () => assert.doesNotMatch(JSON.stringify(process.env), /PAN_(RUN|SOURCE)|runner-hooks/));`,
      exits: "it('first', () => {}); it('exits', () => { process.exit(0); }); it('last', () => assert.fail());",
      imports: "process.exit(0); it('never', () => {});",
    });
    await withScratch(repo, async (runTree) => {
      const narrow = await runTree({ env, only: [{ file: 'test/plain.test.js' }] });
      expect(narrow).toMatchObject({ outcome: 'finished', exitCode: 0 });
      expect(narrow.statuses).toEqual({ 'test/plain.test.js > sees no hook': 'passed' });
      for (const file of ['test/exits.test.js', 'test/imports.test.js']) {
        expect(await runTree({ env, only: [{ file }] })).toMatchObject({ outcome: 'ended_early', problem: { file } });
      }
      const none = await runTree({ env, only: [{ file: 'test/gone.test.js' }] });
      expect(none).toMatchObject({ outcome: 'finished', tests: [] });
    });
  });

  test('files and tests may have any name, and tests may print anything', async () => {
    const title = 'é "<b>"\t# SKIP\nok 1 - 😀';
    const body = `it(${JSON.stringify(title)}, () => { console.log('ok 1\\n1..1\\n{"event":"end"}', 'x'.repeat(1e6)); assert.fail(); });`;
    const files = ['--help', "crème brûlée's $HOME"].map((name) => `test/${name}.test.js`);
    await withScratch(project({ '--help': body, "crème brûlée's $HOME": body }), async (runTree) => {
      for (const only of [undefined, [{ file: files[1] }]]) {
        const { statuses, outcome } = await runTree({ env, only });
        const expected = (only?.map(({ file }) => file) ?? files).map((file) => [`${file} > ${title}`, 'failed']);
        expect({ statuses, outcome }).toEqual({ statuses: Object.fromEntries(expected), outcome: 'finished' });
      }
    });
  });

  if (script.startsWith('node')) return;

  test('passes nothing that was left out, expected to fail or lacks its snapshot', async () => {
    const repo = project({
      focus: "it.only('chosen', () => {}); it('other', () => {});",
      ...(expectedFailure && {
        marks: `it.todo('later');\n${expectedFailure}('known', () => assert.fail());\nit('snap', () => { expect(1).toMatchSnapshot(); });`,
      }),
    });
    await withScratch(repo, async (runTree) => {
      const { statuses, root } = await runTree({ env });
      expect(statuses).toEqual({
        'test/focus.test.js > chosen': 'passed',
        'test/focus.test.js > other': 'skipped',
        ...(expectedFailure && {
          'test/marks.test.js > later': 'todo',
          'test/marks.test.js > known': 'todo',
          'test/marks.test.js > snap': 'failed',
        }),
      });
      expect(existsSync(join(root, 'test/__snapshots__'))).toBe(false);
    });
  });
}
