import { readFile } from 'node:fs/promises';
import type { Parser, Point, Range, Tree } from 'web-tree-sitter';
import { grammarFile } from '../assets.ts';
import { languageOf } from './languages/index.ts';
import type { Span } from './structure.ts';
import { Syntax } from './syntax.ts';

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** Undefined for a language that we do not read. The parser passes over `holes`, which are in order. */
export async function parse(path: string, text: string, holes: readonly Span[] = []): Promise<Syntax | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  const parser = await parserFor(language.grammar(path));
  const read = (input: string): Tree =>
    parser.parse(input, null, holes.length > 0 ? { includedRanges: rangesAround(holes, input) } : undefined) as Tree;
  const input = language.prepare?.(text) ?? text;
  const tree = read(input);
  const repaired = tree.rootNode.hasError ? await language.repair?.(path, input) : undefined;
  return new Syntax(path, text, language, repaired === undefined ? tree : read(repaired));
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
  await library.Parser.init({ wasmBinary });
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
