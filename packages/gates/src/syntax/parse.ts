import { readFile } from 'node:fs/promises';
import type { Parser, Tree } from 'web-tree-sitter';
import { grammarFile } from '../assets.ts';
import { languageOf } from './languages/index.ts';
import { Syntax } from './syntax.ts';

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** Undefined for a language that we do not read. Another version of the file, as `like`, makes it faster. */
export async function parse(path: string, text: string, like?: Syntax): Promise<Syntax | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  const parser = await parserFor(language.grammar(path));
  const read = (input: string, old?: Tree): Syntax['parsed'] => ({ tree: parser.parse(input, old) as Tree, input });
  const input = language.prepare?.(text) ?? text;
  const reusable = like?.parsed.tree.language === parser.language && !like.parsed.tree.rootNode.hasError;
  let parsed = read(input, reusable ? await editedTo(input, like.parsed) : undefined);
  if (parsed.tree.rootNode.hasError) {
    const repaired = await language.repair?.(path, input);
    if (repaired !== undefined) parsed = read(repaired);
  }
  return new Syntax(path, text, language, parsed);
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

/** A copy of the tree that knows which stretch of its text differs from `text`. */
async function editedTo(text: string, { tree, input }: Syntax['parsed']): Promise<Tree> {
  const { Edit } = await (runtime ?? loadRuntime());
  const shorter = Math.min(text.length, input.length);
  let start = 0;
  while (start < shorter && text.charCodeAt(start) === input.charCodeAt(start)) start++;
  let tail = 0;
  while (
    tail < shorter - start &&
    text.charCodeAt(text.length - 1 - tail) === input.charCodeAt(input.length - 1 - tail)
  )
    tail++;
  const copy = tree.copy();
  copy.edit(
    new Edit({
      startIndex: start,
      oldEndIndex: input.length - tail,
      newEndIndex: text.length - tail,
      startPosition: pointAt(text, start),
      oldEndPosition: pointAt(input, input.length - tail),
      newEndPosition: pointAt(text, text.length - tail),
    }),
  );
  return copy;
}

function pointAt(text: string, offset: number): { row: number; column: number } {
  const lines = text.slice(0, offset).split('\n');
  return { row: lines.length - 1, column: lines.at(-1)?.length ?? 0 };
}
