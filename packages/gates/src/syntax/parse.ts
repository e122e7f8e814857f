import { readFile } from 'node:fs/promises';
import type { Parser, Point, Range, Tree } from 'web-tree-sitter';
import { grammarFile } from '../assets.ts';
import { bisect } from './bisect.ts';
import { languageOf } from './languages/index.ts';
import { splice } from './splice.ts';
import type { Span } from './structure.ts';
import { Syntax } from './syntax.ts';

/** Larger files are not parsed. */
export const SIZE_LIMIT = { bytes: 2 * 1024 * 1024, text: '2 MB' };
const CHUNK = 4096;
/** The parser reads to the end of the file for each comment that is never closed. Past this, the file counts as invalid. */
const MAX_REREADING = 100_000_000;
const INVALID = ')';

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** Undefined for a language that we do not read, or a file past the limit. The parser passes over `holes`, which are in order. */
export async function parse(path: string, text: string, holes: readonly Span[] = []): Promise<Syntax | undefined> {
  const language = languageOf(path);
  if (!language || text.length > SIZE_LIMIT.bytes) return undefined;
  const parser = await parserFor(language.grammar(path));
  const input = language.prepare?.(text) ?? text;
  const tree = read(parser, input, holes);
  const repaired = tree.rootNode.hasError ? await language.repair?.(path, blanked(input, holes)) : undefined;
  return new Syntax(path, text, language, repaired === undefined ? tree : read(parser, repaired, holes));
}

function read(parser: Parser, text: string, holes: readonly Span[]): Tree {
  let allowance = MAX_REREADING + text.length;
  // Left to itself, the parser copies kilobytes of each hole before it passes over it.
  const upToHole = (offset: number): string => {
    const next = holes[bisect(holes, ({ start }) => start >= offset)];
    const chunk = text.slice(offset, Math.min(offset + CHUNK, (next?.start ?? text.length) + 1));
    allowance -= chunk.length;
    return allowance < 0 ? '' : chunk;
  };
  const tree = parser.parse(upToHole, null, holes.length > 0 ? { includedRanges: rangesAround(holes, text) } : {});
  return (allowance < 0 ? parser.parse(INVALID) : tree) as Tree;
}

function blanked(text: string, holes: readonly Span[]): string {
  const blank = (hole: Span): string =>
    text.slice(hole.start, hole.end).replace(/.+/g, ({ length }) => ' '.repeat(length));
  return splice(
    text,
    holes.map((hole) => ({ ...hole, text: blank(hole) })),
  );
}

/** Starts to load what these files will need, so that it overlaps with reading them. */
export function warmUp(paths: readonly string[]): void {
  for (const path of paths) {
    const grammar = languageOf(path)?.grammar(path);
    // A failure is met again, and reported, by the first parse.
    if (grammar) parserFor(grammar).catch(() => {});
  }
}

function parserFor(grammar: string): Promise<Parser> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

async function loadParser(grammar: string): Promise<Parser> {
  runtime ??= loadRuntime();
  const [{ Language, Parser }, wasm] = await Promise.all([runtime, readFile(grammarFile(`tree-sitter-${grammar}`))]);
  return new Parser().setLanguage(await Language.load(wasm));
}

async function loadRuntime(): Promise<typeof import('web-tree-sitter')> {
  const [library, wasmBinary] = await Promise.all([
    import('web-tree-sitter'),
    readFile(grammarFile('web-tree-sitter')),
  ]);
  // A bundler may give each entry of this package a copy of this file, but the library bears being started only once.
  const shared: typeof library.Parser & { started?: Promise<void> } = library.Parser;
  shared.started ??= library.Parser.init({ wasmBinary });
  await shared.started;
  return library;
}

/** The parts of a text that lie between holes of whole lines. */
function rangesAround(holes: readonly Span[], text: string): Range[] {
  let row = 0;
  let next = text.indexOf('\n');
  const pointAt = (offset: number): Point => {
    for (; next >= 0 && next < offset; next = text.indexOf('\n', next + 1)) row++;
    return { row, column: offset - 1 - text.lastIndexOf('\n', offset - 1) };
  };
  return [...holes, { start: text.length }].map(({ start: endIndex }, index) => {
    const startIndex = holes[index - 1]?.end ?? 0;
    return { startIndex, startPosition: pointAt(startIndex), endIndex, endPosition: pointAt(endIndex) };
  });
}
