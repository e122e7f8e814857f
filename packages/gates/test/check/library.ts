import { createRepo } from '@pan/fixtures';
import { check } from '../../src/index.ts';

export const tests = (body) =>
  `import assert from 'node:assert/strict';\nimport fs from 'node:fs';\nimport { test } from 'node:test';\nimport * as lib from '../lib.js';\n\n${body}\n`;

export const ADDS = "test('adds', () => assert.equal(lib.add(2, 3), 5));";
export const LIB = 'export const add = (a, b) => a + b;\n';
export const TOUCHED = { 'lib.js': `${LIB}export const half = (n) => n / 2;\n` };
export const BROKEN = { 'lib.js': LIB.replace('+', '*') };

export const FILES = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
  'lib.js': LIB,
  'test/add.test.js': tests(ADDS),
};

export const library = (files = {}) => createRepo({ ...FILES, ...files });

/** The report's codes, and what was run to reach them. */
export async function verdictOn(project, options) {
  const runs = [];
  const onEvent = (event) => event.type === 'run-started' && runs.push(event.purpose);
  const report = await check({ cwd: project.root, onEvent, ...options });
  const codes = (reasons) => [...new Set(reasons.map(({ code }) => code))].sort();
  return { report, runs, reasons: codes(report.reasons), warnings: codes(report.warnings) };
}
