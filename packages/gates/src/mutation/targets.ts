import { diffArrays } from 'diff';
import type { Change, ChangedFile } from '../change.ts';
import { languageOf } from '../syntax/languages/index.ts';
import { parse } from '../syntax/parse.ts';
import { type Site, sitesIn } from './mutants.ts';

const NOT_THE_PRODUCT = new RegExp(
  [
    String.raw`^(?:docs?|scripts|tools)/|(?:^|/)(?:node_modules|vendor|third_party|dist|migrations|\.[^/]+)/`,
    '^(?!(?:.*/)?src/)(?:.*/)?(?:examples?|bench(?:es|marks?)?)/',
    String.raw`\.(?:d|min|config|stories|bench)\.\w+$|(?:^|/)(?:\.[^/]+|build\.rs)$|(?:\.pb\.go|_pb2\.py)$`,
  ].join('|'),
);
const GENERATED = /@generated|\bgenerated\b.*\bdo not edit\b/i;
const MAX_BYTES = 1_000_000;
/** Past this many edits a file counts as written anew. */
const MAX_EDITS = 5000;

/** The mutants on the lines that a change adds or rewrites, in the order of files and lines. */
export async function sitesOf(change: Change): Promise<Site[]> {
  const files = change.files.filter(
    ({ path, role }) => role === 'source' && change.head.has(path) && languageOf(path) && !NOT_THE_PRODUCT.test(path),
  );
  return (await Promise.all(files.map((file) => sitesOfFile(change, file)))).flat();
}

async function sitesOfFile({ base, head }: Change, { path, oldPath }: ChangedFile): Promise<Site[]> {
  const [before = '', after = ''] = await Promise.all([base.read(oldPath), head.read(path)]);
  if (after.length > MAX_BYTES || GENERATED.test(after.slice(0, 1000))) return [];
  const isNew = newLines(before, after);
  const file = isNew.includes(true) ? await parse(path, after) : undefined;
  return file ? sitesIn(file).filter(({ mutant }) => isNew[mutant.line - 1]) : [];
}

/** For each line of `after`. Indentation and line endings do not make a line new. */
function newLines(before: string, after: string): boolean[] {
  const [old = [], now = []] = [before, after].map((text) => text.split('\n').map((line) => line.trim()));
  const parts = before === '' ? undefined : diffArrays(old, now, { maxEditLength: MAX_EDITS });
  return parts?.flatMap(({ added, removed, value }) => (removed ? [] : value.map(() => added))) ?? now.map(() => true);
}
