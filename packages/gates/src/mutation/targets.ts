import { diffArrays } from 'diff';
import type { Change, ChangedFile } from '../change.ts';
import { languageOf } from '../syntax/languages/index.ts';
import type { Node } from '../syntax/node.ts';
import { parse } from '../syntax/parse.ts';
import { type Site, sitesIn } from './mutants.ts';
import type { UnreadFile } from './run.ts';

const NOT_THE_PRODUCT = new RegExp(
  [
    String.raw`^(?:docs?|scripts|tools)/|(?:^|/)(?:node_modules|vendor|third_party|dist|migrations|\.[^/]+)/`,
    '^(?!(?:.*/)?src/)(?:.*/)?(?:examples?|bench(?:es|marks?)?)/',
    String.raw`\.(?:d|min|config|stories|bench)\.\w+$|(?:^|/)(?:\.[^/]+|build\.rs)$|(?:\.pb\.go|_pb2\.py)$`,
  ].join('|'),
);
const GENERATED = /@generated|\bgenerated\b.*\bdo not edit\b/i;
const OTHER_LANGUAGE =
  /\.(?:vue|svelte|astro|kt|scala|groovy|rb|php|cs|fs|c|cc|cpp|cxx|swift|dart|ex|erl|hs|clj|lua|zig)$/;
const MAX_CHARACTERS = 1_000_000;
/** A mutant holds a copy of all that lies below it, so the work grows with the square of the depth. */
const MAX_DEPTH = 300;
/** Past this many edits a file counts as written anew. */
const MAX_EDITS = 5000;

export interface Targets {
  /** The mutants on the lines that a change adds or rewrites, in the order of files and lines. */
  sites: Site[];
  unread: UnreadFile[];
}

const NOTHING: Targets = { sites: [], unread: [] };

export async function targetsOf(change: Change): Promise<Targets> {
  const isProgram = (path: string): boolean => languageOf(path) !== undefined || OTHER_LANGUAGE.test(path);
  const files = change.files.filter(
    ({ path, role }) => role === 'source' && change.head.has(path) && isProgram(path) && !NOT_THE_PRODUCT.test(path),
  );
  const all = await Promise.all(files.map((file) => targetsIn(change, file)));
  return { sites: all.flatMap(({ sites }) => sites), unread: all.flatMap(({ unread }) => unread) };
}

async function targetsIn({ base, head }: Change, { path, oldPath }: ChangedFile): Promise<Targets> {
  const [before = '', after = ''] = await Promise.all([base.read(oldPath), head.read(path)]);
  const isGenerated = (text: string): boolean => GENERATED.test(text.slice(0, 1000));
  if (before === after || (isGenerated(after) && (before === '' || isGenerated(before)))) return NOTHING;
  const unread = (reason: string): Targets => ({ sites: [], unread: [{ file: path, reason }] });
  if (after.length > MAX_CHARACTERS) return unread('It is larger than 1 MB.');
  const file = await parse(path, after);
  if (!file) return unread('PAN does not read its language.');
  if (isDeeperThan(MAX_DEPTH, file.root)) return unread(`Its syntax is nested more than ${MAX_DEPTH} deep.`);

  const isNew = newLines(before, after);
  const { errors } = file.root;
  // A deleted bracket leaves an error on lines that are not new.
  const hasGained = errors.length > 0 && errors.length > ((await parse(oldPath, before))?.root.errors.length ?? 0);
  const error =
    errors.find(({ line, endLine }) => isNew.slice(line - 1, endLine).includes(true)) ??
    (hasGained ? errors[0] : undefined);
  return {
    sites: isNew.includes(true) ? sitesIn(file).filter(({ mutant }) => isNew[mutant.line - 1]) : [],
    unread: error ? [{ file: path, line: error.line, reason: 'It does not parse.' }] : [],
  };
}

function isDeeperThan(depth: number, node: Node): boolean {
  return depth < 0 || node.parts.some((part) => isDeeperThan(depth - 1, part));
}

/** For each line of `after`. Indentation and line endings do not make a line new. */
function newLines(before: string, after: string): boolean[] {
  const [old = [], now = []] = [before, after].map((text) => text.split('\n').map((line) => line.trim()));
  const parts = before === '' ? undefined : diffArrays(old, now, { maxEditLength: MAX_EDITS });
  return parts?.flatMap(({ added, removed, value }) => (removed ? [] : value.map(() => added))) ?? now.map(() => true);
}
