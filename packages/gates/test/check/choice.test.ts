import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { check, reconcile, replay, requirements, scope } from '../../src/index.ts';

test('only the chosen gates judge', async () => {
  const project = createRepo({ 'a.js': '' }).write({ 'a.js': "export function a() { throw new Error('TODO'); }\n" });
  const { facts } = await check({ cwd: project.root, gates: [replay(), requirements(), reconcile(), scope()] });
  expect(Object.keys(facts)).toEqual(['replay', 'requirements', 'reconcile', 'scope']);
});
