import { existsSync, readdirSync, statSync } from 'node:fs';
import { pathWithin } from '@pan/store';
import type { Rule } from '../rule.ts';
import { only, type Target } from '../target.ts';

const MAY_BE_A_TEST = /test|spec|e2e|^src\/it\/|\/src\/it\//i;

/** An executor may add test files, and put an old one back as it was. It may change only those that a plan lists. */
export const plannedTests: Rule = async (target, scene) => {
  const file = pathWithin(scene.root, target.path);
  if (scene.agent !== 'pan-executor' || !file || only('restore', target) || !existsSync(target.path)) return undefined;
  if (!MAY_BE_A_TEST.test(file)) return undefined;
  const { plannedFiles, firstUnplanned } = await import('../planned.ts');
  if ((await plannedFiles(scene)).includes(file)) return undefined;
  const test = await firstUnplanned(await filesAt(target, file), target, scene);
  return (
    test &&
    `${test} is a test that no plan of this phase lists. If it fails, mend the code. Put new tests in a file that ` +
      'your plan lists, or in a new one. If this test and your task cannot both hold, leave it as it is and write ' +
      'your summary with `status: BLOCKED_SPEC_CONFLICT`. To undo a change to it, use `git restore --source`.'
  );
};

/** The file itself, or all that goes with the removal of a folder of tests. */
async function filesAt(target: Target, file: string): Promise<string[]> {
  if (!only('remove', target) || !statSync(target.path).isDirectory()) return [file];
  const { isTest } = await import('../roles.ts');
  const names = isTest(`${file}/a.js`) ? readdirSync(target.path, { recursive: true, encoding: 'utf8' }) : [];
  return names.map((name) => `${file}/${name.replaceAll('\\', '/')}`);
}
