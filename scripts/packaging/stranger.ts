import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { createFolder, createRepo } from '@pan/fixtures';
import { expect, inject } from 'vitest';
import { ROOT } from './workspace.ts';

const PROGRAMS = ['node', 'npm', 'npx', 'git', 'sh', 'cp', 'ps'];

/** Runs npm or npx as the user has set them up, with the `@pan` scope on the loopback registry. */
export function npm(cwd, program, ...args) {
  // Those that `npm run` sets would point back into this checkout.
  const own = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cafile|cache))/.test(name));
  const env = { ...Object.fromEntries(own), 'npm_config_@pan:registry': inject('registry'), npm_config_audit: 'false' };
  return succeeded(spawnSync(program, args, { cwd, env, encoding: 'utf8' }));
}

/** Runs a program with an empty home, and a PATH that has Node and git, and so no coding host. */
export function bare(cwd, program, ...args) {
  const home = createFolder({ 'bin/.keep': '' });
  for (const name of PROGRAMS) {
    symlinkSync(execFileSync('which', [name], { encoding: 'utf8' }).trim(), home.path(`bin/${name}`));
  }
  return spawnSync(program, args, { cwd, env: { HOME: home.root, PATH: home.path('bin') }, encoding: 'utf8' });
}

/** The working tree as a repository of its own, so that work which is not committed yet counts too. */
export function copyOfWorkspace() {
  const copy = createRepo();
  const filter = (path) => !['.git', '.hosts', '.turbo', 'node_modules', 'dist'].includes(basename(path));
  cpSync(ROOT, copy.root, { recursive: true, filter });
  copy.commit();
  return copy;
}

export function succeeded({ status, stdout, stderr }) {
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

const testOf = (name, call, expected) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lib from '../lib.js';

test('${name}', () => assert.equal(lib.${call}, ${expected}));
`;

export const DOUBLE = 'export const double = (n) => n * 2;\n';
export const HALVING = {
  'lib.js': `${DOUBLE}export const half = (n) => n / 2;\n`,
  'test/half.test.js': testOf('halves', 'half(4)', 2),
};
export const HIDDEN_REGRESSION = {
  'lib.js': DOUBLE.replace('* 2', '* 3'),
  'test/double.test.js': testOf('doubles', 'double(2)', 6),
};

export function library(files = {}) {
  return createRepo({
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }),
    '.gitignore': 'node_modules\n',
    'lib.js': DOUBLE,
    'test/double.test.js': testOf('doubles', 'double(2)', 4),
    ...files,
  });
}
