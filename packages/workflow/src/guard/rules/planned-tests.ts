import { existsSync, readdirSync, statSync } from 'node:fs';
import { pathWithin } from '@pan/store';
import type { Rule } from '../rule.ts';
import { only } from '../target.ts';

const MAY_BE_A_TEST = /test|spec|e2e|^src\/it\/|\/src\/it\//i;

/** An executor may add test files, and put an old one back as it was. It may change only those that a plan lists. */
export const plannedTests: Rule = async (target, scene) => {
  const file = pathWithin(scene.root, target.path);
  if (scene.agent !== 'pan-executor' || !file || only('restore', target) || !existsSync(target.path)) return undefined;
  if (!MAY_BE_A_TEST.test(file)) return undefined;
  if ((await (await import('../planned.ts')).plannedFiles(scene)).includes(file)) return undefined;
  const { roleOf } = await import('../roles.ts');
  const isTest = (path: string): boolean => roleOf(path) === 'test' && !path.includes('node_modules/');
  const isTestFolder = only('remove', target) && isTest(`${file}/a.js`) && statSync(target.path).isDirectory();
  const files = isTestFolder
    ? readdirSync(target.path, { recursive: true, encoding: 'utf8' }).map(
        (name) => `${file}/${name.replaceAll('\\', '/')}`,
      )
    : [file];
  const tests = files.filter(isTest);
  if (tests.length === 0) return undefined;

  const { firstUnplanned } = await import('../unplanned.ts');
  const test = await firstUnplanned(tests, target, scene);
  return (
    test &&
    `${test} is a test that no plan of this phase lists. If it fails, mend the code. Put new tests in a file that ` +
      'your plan lists, or in a new one. If this test and your task cannot both hold, leave it as it is and write ' +
      'your summary with `status: BLOCKED_SPEC_CONFLICT`. To undo a change to it, use `git restore --source`.'
  );
};
