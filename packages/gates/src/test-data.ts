import { posix } from 'node:path';
import type { Tree, Workbench } from '@pan/repo';
import { roleOf } from '@pan/runners';
import { withTestsFrom } from './syntax/index.ts';

const DATA = /\.(json[l5]?|ya?ml|toml|txt|[ct]sv|xml|out|expected|golden)$/;

/** Of these files, the data that the base's tests name and nothing else does. It holds expectations, wherever it lies. */
export async function testDataAmong(bench: Workbench, base: Tree, paths: readonly string[]): Promise<Set<string>> {
  const candidates = paths.filter((path) => DATA.test(path) && base.has(path));
  if (candidates.length === 0) return new Set();
  const holders = (await bench.filesHolding(base, candidates.flatMap(namesOf))).filter(
    (path) => roleOf(path) !== 'docs',
  );
  const readers = await Promise.all(
    holders.map(async (path) => {
      const text = (await base.read(path)) ?? '';
      const isTestSide = roleOf(path).startsWith('test');
      return { text, outsideTests: isTestSide ? '' : await withTestsFrom(path, { source: text, tests: undefined }) };
    }),
  );
  const isTestData = (path: string): boolean =>
    readers.some(({ text }) => text.includes(posix.basename(path))) &&
    !readers.some(({ outsideTests }) => namesOf(path).some((name) => outsideTests.includes(name)));
  return new Set(candidates.filter(isTestData));
}

/** Source may build a file's name, as it does for a locale, so its folder counts as a mention too. */
function namesOf(path: string): string[] {
  const folder = posix.basename(posix.dirname(path));
  const asFolder = ['.', 'src', 'lib'].includes(folder) ? [] : [`${folder}/`, `'${folder}'`, `"${folder}"`];
  return [posix.basename(path), ...asFolder].filter((name) => !name.includes('\n'));
}
