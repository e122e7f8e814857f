import { dropImports, namesUsed } from './imports.ts';
import type { Node } from './node.ts';
import { parse } from './parse.ts';
import { erase, splice } from './splice.ts';
import type { Syntax } from './syntax.ts';
import type { Import } from './types.ts';

const OPENS_PROSE = /\/[/*]|#|"""|'''/;

/** A file without what wires nothing: comments, docstrings, unused imports, and a module's functions that nothing names. */
export async function liveCode(path: string, text: string): Promise<string | undefined> {
  const written = await parse(path, text);
  if (!written) return undefined;
  const idle = [...unreachableIn(written), ...proseIn(written)].map((node) => erase(text, node));
  const rest = splice(text, idle);

  const file = (await parse(path, rest)) ?? written;
  const used = namesUsed(file);
  const lines = text.split('\n');
  const plain = file.imports.filter((entry) => !servesUnnamed(entry, lines[entry.node.line - 1] ?? ''));
  const unused = new Set(
    plain.flatMap(({ names }) => names.map(({ local }) => local)).filter((name) => !used.has(name)),
  );
  // The name of a Rust trait need not appear where its methods are called.
  const mayBeUsed = (name: string): boolean => name === '*' || (file.language.name === 'rust' && /^[A-Z_]/.test(name));
  return splice(
    rest,
    dropImports(file, (name) => unused.has(name) && !mayBeUsed(name)),
  );
}

function proseIn({ root, language }: Syntax): Node[] {
  const isDocstring = (node: Node): boolean =>
    language.name === 'python' &&
    node.kind === 'string' &&
    /^(expression_statement|block|module)$/.test(node.parent?.type ?? '');
  const outermost = (node: Node): Node | undefined =>
    [node, ...node.ancestors].findLast((each) => each.kind === 'comment' || isDocstring(each));
  return [...new Set(root.search(OPENS_PROSE).flatMap((node) => outermost(node) ?? []))];
}

/** Only in a JavaScript module is it sure that no other file can call them. */
function unreachableIn(file: Syntax): Node[] {
  if (file.language.name !== 'javascript' || file.imports.length === 0) return [];
  return file.declarations
    .filter(({ kind, exported, owners }) => kind === 'function' && !exported && owners.length === 0)
    .filter(({ name, node }) =>
      file.root.search(wholeWord(name)).every((use) => node.contains(use) || use.kind !== 'name'),
    )
    .map(({ node }) => node);
}

function wholeWord(name: string): RegExp {
  return new RegExp(`(?<![\\w$])${name.replace(/\W/g, '\\$&')}(?![\\w$])`);
}

/** An import that is passed on, or there for its effects. Go's compiler sees to its own. */
function servesUnnamed({ node: { text, file } }: Import, line: string): boolean {
  if (file.language.name === 'go' || /^(export|pub)\b/.test(text)) return true;
  const offersNames = file.path.endsWith('__init__.py') || file.text.includes('__all__');
  return file.language.name === 'python' && (offersNames || text.startsWith('import ') || /noqa|unused/i.test(line));
}
