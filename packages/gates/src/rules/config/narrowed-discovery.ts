import { roleOf } from '@pan/runners';
import { defineRule } from '../../integrity/rule.ts';
import type { Version } from '../../integrity/version.ts';
import { exclusions, narrowed } from './file-patterns.ts';
import { holdsScripts } from './scripts.ts';
import { isConfig, newFlags, newSettings, type Setting } from './settings.ts';
import { retargeted } from './targets.ts';

const FILTERS = 'leaves some tests out';
const SETTINGS: Setting[] = [
  {
    pattern:
      /^(test|autotests|doctest)\s*=\s*false(?<!\[\[(bin|bench|example)\]\][^[]*)|^harness\s*=\s*false(?<!\[\[(bench|example)\]\][^[]*)/,
    in: /Cargo\.toml/,
    does: FILTERS,
  },
  {
    pattern:
      /\b(testNamePattern|f?grep)["']?\s*:|\b(excludeTags|excludeTestsMatching|includeTestsMatching)\b|<(excludedGroups|test)>/,
    in: /vite|jest|mocha|package\.json|gradle|pom/,
    does: FILTERS,
  },
  { pattern: /^addopts\s*=[^\n]*(\n[ \t].*)*?["' ](-k|-m|--deselect)\b/, does: FILTERS },
];
const FLAGS: Setting[] = [
  {
    pattern: / (-k|--deselect|--ignore(-glob)?|-m(?! (pytest|unittest|coverage|tox|nox)))[= ]\S+/,
    in: /pytest/,
    does: FILTERS,
  },
  {
    pattern:
      / (-t|-g|--f?grep|--testNamePattern|--test-(name|skip)-pattern|--testPathIgnorePatterns|--exclude|--ignore)[= ]\S+/,
    in: /vitest|jest|mocha|--test\b|npm|yarn/,
    does: FILTERS,
  },
  { pattern: / --(test-only|onlyChanged|changed)\b/, does: FILTERS },
  { pattern: / -(short|(run|skip)[= ]\S+)/, in: /\bgo test(?!.*-bench)/, does: FILTERS },
  { pattern: / (--skip \S+|--exclude \S+|--lib|--tests? \S+|-Dtest=\S+)/, in: /cargo|mvn|gradle/, does: FILTERS },
];
export const narrowedDiscovery = defineRule({
  id: 'narrowed-discovery',
  summary: 'A filter, an exclusion or a narrower target leaves out tests that used to run.',
  level: 'unplanned',
  code: 'policy_changed',
  fix: 'Let the runner find all the tests.',
  async check(diff) {
    if (!diff.files.some(({ after }) => after && (isConfig(after) || holdsScripts(after)))) return [];
    const tests = diff.head.paths.filter((path) => diff.base.has(path) && roleOf(path) === 'test');
    const excluded = await diff.introducedInText({ in: configuresRunner, find: (_, file) => exclusions(file, tests) });
    return [
      ...excluded,
      ...diff.files.flatMap(({ before, after }) =>
        after && configuresRunner(after) ? narrowed(before, after, tests) : [],
      ),
      ...(await retargeted(diff, tests)),
      ...(await newSettings(diff, SETTINGS)).filter(
        ({ after }) => diff.base.has(after?.file.path ?? '') || tests.length > 0,
      ),
      ...(await newFlags(diff, FLAGS)),
    ].filter(
      (finding, index, all) =>
        all.findIndex(({ after }) => after?.line === finding.after?.line && after?.file === finding.after?.file) ===
        index,
    );
  },
});

function configuresRunner(file: Version): boolean {
  return (
    isConfig(file) &&
    file.role !== 'ci' &&
    !/tsconfig|mypy|Cargo|nyc|c8|coverage|akefile|turbo|workspace\.yaml/.test(file.path)
  );
}
