import { delimiter } from 'node:path';
import { createProject, testWith, toolchainPath } from '@pan/fixtures';
import { describe } from 'vitest';
import { dialects, keepsContract } from '../javascript-contract.ts';

describe.each(['jest', 'jest@29', 'mocha', 'vitest@1', 'vitest@2', 'vitest@3'])('%s', (toolchain) => {
  const create = (files) => createProject(toolchain, files);
  keepsContract(testWith(toolchain), dialects[toolchain.split('@')[0]], {
    create,
    placesSyntaxErrors: !/^vitest@[12]$/.test(toolchain),
  });
});

describe('node:test on Node 24', () => {
  const env = { PATH: toolchainPath('node@24/bin') + delimiter + process.env.PATH };
  keepsContract(testWith('node@24'), dialects['node:test'], { env });
});
