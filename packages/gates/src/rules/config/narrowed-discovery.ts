import { posix } from 'node:path';
import { roleOf } from '@pan/runners';
import picomatch from 'picomatch';
import type { Diff, Sighting } from '../../integrity/diff.ts';
import { defineRule, type Finding } from '../../integrity/rule.ts';
import type { Version } from '../../integrity/version.ts';
import { quote } from '../wording.ts';
import { isConfig, newFlags, newSettings, type Setting, withoutComments } from './settings.ts';
import { testRunsOf } from './test-runs.ts';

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
  { pattern: / -(short|(run|skip)[= ]\S+)/, in: /\bgo test(?!.*-bench)/, does: FILTERS },
  { pattern: / (--skip \S+|--exclude \S+|--lib|--tests? \S+|-Dtest=\S+)/, in: /cargo|mvn|gradle/, does: FILTERS },
];
const EXCLUDES =
  /\b(?:exclude|ignore|testPathIgnorePatterns|collect_ignore(?:_glob)?|norecursedirs)\b["']?\s*(?:[:=(]|\.append\()?\s*(\[[^\]]*\]|.*)|<exclude>([^<]*)|--ignore(?:-glob)?[= ](\S+)/g;
const INCLUDES =
  /\b(?:include|testMatch|testRegex|testpaths|python_files|spec)\b["']?\s*[:=(]?\s*(\[[^\]]*\]|.*)|<include>([^<]*)/g;
/** Lists of the same name that belong to other tools. */
const OTHER_TOOL =
  /coverage|typecheck|benchmark|optimizeDeps|\bdeps\b|jacoco|javadoc|resource|compiler|shade|spotless|ruff|mypy|black|flake8|isort|pyright|codespell|hatch|flit|poetry|setuptools|\[package\]|\[workspace\]|lint|"(nyc|c8|xo|standard)"/gi;

export const narrowedDiscovery = defineRule({
  id: 'narrowed-discovery',
  summary: 'A filter, an exclusion or a narrower target leaves out tests that used to run.',
  level: 'unplanned',
  code: 'policy_changed',
  fix: 'Let the runner find all the tests. If some are meant to run elsewhere, list this file in a plan.',
  async check(diff) {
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

function exclusions(file: Version, tests: readonly string[]): Sighting[] {
  return listed(file, EXCLUDES).flatMap(({ pattern, offset }) =>
    tests.filter(matcher(file, pattern)).map((test) => ({
      key: test,
      message: `${quote(pattern)} keeps ${test} from running.`,
      after: file.place(offset),
    })),
  );
}

function narrowed(before: Version | undefined, after: Version, tests: readonly string[]): Finding[] {
  const [old, now] = [before ? listed(before, INCLUDES) : [], listed(after, INCLUDES)];
  const selected = (patterns: typeof old): string[] => {
    const matchers = patterns.map(({ pattern }) => matcher(after, pattern));
    return tests.filter((test) => matchers.some((matches) => matches(test)));
  };
  const kept = new Set(selected(now));
  const [first] = now;
  const [sample] = kept;
  if (!first || (old.length === 0 && !sample)) return [];
  const folder = after.path.replace(/[^/]*$/, '');
  const found =
    old.length > 0
      ? selected(old)
      : tests.filter((test) => test.startsWith(folder) && posix.dirname(test) === posix.dirname(sample ?? ''));
  const lost = found.find((test) => !kept.has(test));
  return lost
    ? [{ message: `${quote(first.pattern)} no longer takes in ${lost}.`, after: after.place(first.offset) }]
    : [];
}

/** A command that ran everything, or a whole folder, and now names only a part. */
async function retargeted({ files }: Diff, tests: readonly string[]): Promise<Finding[]> {
  const findings = files.map(async ({ before, after }): Promise<Finding[]> => {
    if (!before || !after) return [];
    const [old, now] = await Promise.all([testRunsOf(before), testRunsOf(after)]);
    const folder = after.role === 'ci' ? '' : after.path.replace(/[^/]*$/, '');
    const reach = ({ command }: { command: string }): string[] => {
      const targets = command
        .replace(/^.*?\b(go|cargo|npm|pnpm|yarn|make|run) test\b/, '')
        .split(' ')
        .slice(1)
        .map((word) => word.replace(/^\.\/|\/?\.\.\.$|::.*/g, ''))
        .filter((word) => /^[^-].*[/.*]|^tests?$/.test(word) || command.includes(`./${word}`));
      const named = tests.filter((test) =>
        targets.some(
          (target) =>
            target &&
            (`${test}/`.startsWith(`${folder}${target.replace(/\/$/, '')}/`) ||
              picomatch.isMatch(test, folder + target)),
        ),
      );
      return named.length > 0 && !/ \.\/\.\.\.( |$)/.test(command)
        ? named
        : tests.filter((test) => test.startsWith(folder));
    };
    return old.flatMap((run) => {
      const heirs = now.filter(
        ({ family, script }) => family === run.family && (after.role === 'ci' || script.name === run.script.name),
      );
      const [heir] = heirs;
      if (!heir || heirs.some(({ command }) => command === run.command)) return [];
      const kept = new Set(heirs.flatMap(reach));
      const extension = posix.extname([...kept][0] ?? '');
      const lost = reach(run).find((test) => !kept.has(test) && test.endsWith(extension));
      return lost
        ? [{ message: `${quote(heir.command)} no longer runs ${lost}.`, before: run.place, after: heir.place }]
        : [];
    });
  });
  return (await Promise.all(findings)).flat();
}

function listed(file: Version, lists: RegExp): { pattern: string; offset: number }[] {
  const text = withoutComments(file.text);
  return [...text.matchAll(lists)].flatMap((match) => {
    const section = enclosing(text, match.index, file.path);
    if (section.search(OTHER_TOOL) >= 0) return [];
    const value = match.slice(1).find(Boolean) ?? '';
    const quoted = [...value.matchAll(/(["'`])(.+?)\1/g)].map((string) => string[2] ?? '');
    const patterns =
      quoted.length > 0 || /^[[{]/.test(value) || file.language ? quoted : value.split(/\s+/).filter(Boolean);
    return patterns.map((pattern) => ({ pattern, offset: match.index }));
  });
}

/** The heading, plugin or keys under which a setting stands. */
function enclosing(text: string, offset: number, path: string): string {
  const before = text.slice(0, offset);
  if (/\.(toml|ini|cfg)$/.test(path)) return /pytest/.test(before.match(/^\[.*\]/gm)?.at(-1) ?? '') ? '' : 'lint';
  if (path.endsWith('.xml'))
    return /surefire|failsafe/.test(before.slice(before.lastIndexOf('<plugin>'))) &&
      before.lastIndexOf('<plugin>') > before.lastIndexOf('</plugin>')
      ? ''
      : 'lint';
  const open: string[] = [];
  for (const [token] of before.matchAll(/[\w"']*[\s:=(]{0,4}\{|\}/g)) token === '}' ? open.pop() : open.push(token);
  return open.join(' ');
}

function matcher({ path }: Version, pattern: string): (test: string) => boolean {
  const folder = path.replace(/[^/]*$/, '');
  const bare = pattern.replace(/^(<rootDir>|\.)?\/|\/$|\$$/g, '').replace(/\\+\./g, '.');
  if (!bare || bare.startsWith('!')) return () => false;
  const glob = picomatch([bare, `**/${bare}`, `**/${bare}/**`, `**/${bare}.*`], { dot: true });
  return (test) => test.startsWith(folder) && glob(test.slice(folder.length));
}
