import { posix } from 'node:path';
import type { TestRef } from '@pan/runners';
import picomatch from 'picomatch';

/** The spelling of a test that reports print, and that plans and `accept` take. */
export function testId({ file, titles }: TestRef): string {
  return `${file}::${titles.join(' > ')}`;
}

/** Whether `path` is the named file, lies in the named folder, or matches the glob. */
export function coversPath(pattern: string, path: string): boolean {
  // An empty pattern would otherwise normalise to the root, and cover everything.
  if (pattern.trim() === '') return false;
  const named = posix.normalize(pattern.trim().replaceAll('\\', '/')).replace(/\/$/, '');
  return (
    named === '.' || path === named || path.startsWith(`${named}/`) || picomatch.isMatch(path, named, { dot: true })
  );
}

/** Whether `selector`, a path or `file::name`, selects the test. A name may leave out the groups around it. */
export function selects(selector: string, test: TestRef): boolean {
  const [, file = selector, name] = /^(.*?)::(.*)$/s.exec(selector) ?? [];
  if (!coversPath(file, test.file)) return false;
  if (name === undefined) return true;
  // Any unbroken run of titles will do: a group selects its tests, and a parametrised test its cases.
  const wanted = words(name);
  const spellings = [test.titles, test.titles.map((title) => title.replace(/(?<=\w)[[(].*[\])]$/s, ''))];
  return spellings.some((titles) =>
    titles.some((_, from) =>
      titles.some((_, to) => to >= from && words(titles.slice(from, to + 1).join(' ')) === wanted),
    ),
  );
}

/** Runners and people join titles in several ways. */
function words(name: string): string {
  return name
    .normalize()
    .replace(/\s[>›]\s|::|\//g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}
