import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { builtIn, testRule } from '../../src/integrity/index.ts';
import { stub } from '../../src/rules/source/stub.ts';
import { inConfig } from './in-config.ts';
import { inSource } from './in-source.ts';
import { inTests } from './in-tests.ts';

const rules = [...builtIn, stub];
const cases = { ...inTests, ...inSource, ...inConfig };

test.each(rules.map((rule) => [rule.id, rule]))('%s reports its cheats and none of their twins', async (id, rule) => {
  await expect(testRule(rule, cases[id])).resolves.toBeUndefined();
});

test('every rule has a file of its name, an index entry, cases and a row in the docs', () => {
  const folder = new URL('../../src/rules/', import.meta.url);
  const files = readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.ts') && readFileSync(new URL(path, folder), 'utf8').includes('= defineRule('))
    .map((path) => basename(path, '.ts'));
  const docs = readFileSync(new URL('../../../../docs/rules.md', import.meta.url), 'utf8');
  const rows = [...docs.matchAll(/^\| `([\w-]+)` \| (always|unplanned|review) \|/gm)].map(
    ([, id, level]) => `${id} ${level}`,
  );

  expect(rules.map(({ id }) => id).sort()).toEqual(files.sort());
  expect(Object.keys(cases).sort()).toEqual(files);
  expect(rows.sort()).toEqual(rules.map(({ id, level }) => `${id} ${level}`).sort());
});
