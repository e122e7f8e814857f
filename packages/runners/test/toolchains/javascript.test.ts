import { delimiter } from 'node:path';
import { createProject, testWith, toolchainPath } from '@pan/fixtures';
import { describe, expect } from 'vitest';
import { dialects, keepsContract } from '../javascript-contract.ts';
import { run } from '../project.ts';

describe.each(['jest', 'jest@29', 'mocha', 'vitest@1', 'vitest@2', 'vitest@3'])('%s', (toolchain) => {
  const create = (files) => createProject(toolchain, files);
  keepsContract(testWith(toolchain), dialects[toolchain.split('@')[0]], {
    create,
    placesSyntaxErrors: !/^vitest@[12]$/.test(toolchain),
  });
});

describe.each(['node@22', 'node@24'])('node:test on %s', (toolchain) => {
  const env = { PATH: toolchainPath(`${toolchain}/bin`) + delimiter + process.env.PATH };
  keepsContract(testWith(toolchain), dialects['node:test'], { env });
});

testWith('vitest@3')("lets Vite serve a set-up file from the user's node_modules", async () => {
  const project = createProject('vitest@3', {
    'vitest.config.mjs': "export default { test: { setupFiles: ['two'], globals: true } };",
    'a.test.js': "test('holds', () => expect(two).toBe(2));",
  }).write({ 'node_modules/two/index.js': 'globalThis.two = 2;' });
  expect((await run(project)).statuses).toEqual({ 'a.test.js > holds': 'passed' });
});
