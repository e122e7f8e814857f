import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { findLayerFaults } from './layers.mjs';

function faultsWith(files) {
  const library = (name) => [
    [`packages/${name}/package.json`, '{ "exports": { ".": "" } }'],
    [`packages/${name}/src/index.ts`, ''],
  ];
  const libraries = Object.fromEntries(['store', 'gates', 'adapters', 'workflow'].flatMap(library));
  return findLayerFaults(
    createFolder({ ...libraries, 'apps/cli/src/main.ts': "import '@pan/workflow';", ...files }).root,
  );
}

test('imports may point down', () => {
  expect(faultsWith({ 'packages/gates/src/a.ts': "import '@pan/store'; import './index.ts'; import 'yaml';" })).toEqual(
    [],
  );
});

test.each([
  ["import type { X } from '@pan/workflow';", 'is not in a lower layer'],
  ["await import('@pan/adapters');", 'is not in a lower layer'],
  ["export * from '@pan/store/src/lock.ts';", 'is not a public entry point'],
  ["import '../../store/src/index.ts';", 'is outside its package'],
  ["import '@pan/cli';", 'is not a library'],
])('%s %s', (source, fault) => {
  expect(faultsWith({ 'packages/gates/src/a.ts': source })).toEqual([expect.stringContaining(fault)]);
});

test('a package needs a layer', () => {
  expect(faultsWith({ 'packages/utils/src/index.ts': '' })).toEqual([expect.stringContaining('has no layer')]);
});
