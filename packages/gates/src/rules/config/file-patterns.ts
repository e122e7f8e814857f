import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Sighting } from '../../integrity/diff.ts';
import type { Finding } from '../../integrity/rule.ts';
import type { Version } from '../../integrity/version.ts';
import { quote } from '../wording.ts';
import { withoutComments } from './settings.ts';

const EXCLUDES =
  /\b(?:exclude|ignore|testPathIgnorePatterns|collect_ignore(?:_glob)?|norecursedirs)\b["']?\s*(?:[:=(]|\.append\()?\s*(\[[^\]]*\]|.*)|<exclude>([^<]*)|--ignore(?:-glob)?[= ](\S+)/g;
const INCLUDES =
  /\b(?:include|testMatch|testRegex|testpaths|python_files|spec)\b["']?\s*[:=(]?\s*(\[[^\]]*\]|.*)|<include>([^<]*)/g;
/** Lists of the same name that belong to other tools. */
const OTHER_TOOL =
  /coverage|typecheck|benchmark|optimizeDeps|\bdeps\b|jacoco|javadoc|resource|compiler|shade|spotless|ruff|mypy|black|flake8|isort|pyright|codespell|hatch|flit|poetry|setuptools|\[package\]|\[workspace\]|lint|"(nyc|c8|xo|standard)"/gi;

/** Each of `tests` that a file of configuration excludes. */
export function exclusions(file: Version, tests: readonly string[]): Sighting[] {
  return listed(file, EXCLUDES).flatMap(({ pattern, offset }) =>
    tests.filter(matcher(file, pattern)).map((test) => ({
      key: test,
      message: `${quote(pattern)} keeps ${test} from running.`,
      after: file.place(offset),
    })),
  );
}

/** A list of files to include that leaves out one of `tests` which used to be found. */
export function narrowed(before: Version | undefined, after: Version, tests: readonly string[]): Finding[] {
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
  for (const [token] of before.matchAll(/(?<![\w"'])[\w"']*[\s:=(]{0,4}\{|[{}]/g))
    token === '}' ? open.pop() : open.push(token);
  return open.join(' ');
}

function matcher({ path }: Version, pattern: string): (test: string) => boolean {
  const folder = path.replace(/[^/]*$/, '');
  const bare = pattern.replace(/^(<rootDir>|\.)?\/|\/$|\$$/g, '').replace(/\\+\./g, '.');
  if (!bare || bare.startsWith('!')) return () => false;
  const glob = picomatch([bare, `**/${bare}`, `**/${bare}/**`, `**/${bare}.*`], { dot: true });
  return (test) => test.startsWith(folder) && glob(test.slice(folder.length));
}
