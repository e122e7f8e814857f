import { posix } from 'node:path';
import type { TestRef } from '@pan/runners';
import picomatch from 'picomatch';

/** The spelling of a test that reports print, and that plans and `accept` take. */
export function testId({ file, titles }: TestRef): string {
  return `${file}::${titles.join(' > ')}`;
}

const matchers = new Map<string, (path: string) => boolean>();

/** Whether `path` is the named file, lies in the named folder, or matches the glob. */
export function coversPath(pattern: string, path: string): boolean {
  const matches = matchers.get(pattern) ?? matcherFor(normalisePath(pattern));
  matchers.set(pattern, matches);
  return matches(path);
}

function matcherFor(named: string): (path: string) => boolean {
  if (named === '' || named === '.') return () => named === '.';
  const glob = picomatch(named, { dot: true });
  return (path) => path === named || path.startsWith(`${named}/`) || glob(path);
}

/** A path as people type it, spelled as git does. */
export function normalisePath(typed: string): string {
  const path = typed.trim().replaceAll('\\', '/');
  return path && posix.normalize(path).replace(/\/$/, '');
}

/** Whether `selector`, a path or `file::name`, selects the test. A name may leave out the groups around it. */
export function selects(selector: string, test: TestRef): boolean {
  if (normalisePath(selector) === test.file) return true;
  const [, file = selector, name] = /^(.*?)::(.*)$/s.exec(selector) ?? [];
  if (!coversPath(file, test.file)) return false;
  if (name === undefined) return true;
  // Any unbroken run of titles will do: a group selects its tests, and a parametrised test its cases.
  const wanted = words(name);
  const spellings = [test.titles, test.titles.map(withoutCase)];
  return spellings.some((titles) =>
    titles.some((_, from) =>
      titles.some((_, to) => to >= from && words(titles.slice(from, to + 1).join(' ')) === wanted),
    ),
  );
}

/** The path in a selector, with no test name. */
export function fileOf(selector: string): string {
  return selector.split('::')[0] ?? '';
}

/** `adds[1-2]` is a case of `adds`. */
export function withoutCase(title: string): string {
  return title.replace(/(?<=\w)[[(].*[\])]$/s, '');
}

/** Runners and people join titles in several ways. */
function words(name: string): string {
  return name
    .normalize()
    .replace(/\s[>›]\s|::|\//g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}
