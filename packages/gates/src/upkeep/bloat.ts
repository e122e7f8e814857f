import type { Tree } from '@pan/repo';
import { groupBy } from '../group-by.ts';
import { isInFileTest } from '../rules/files.ts';
import { codeOf, wordsOf } from '../syntax/code.ts';
import type { Node } from '../syntax/node.ts';
import { attributesOf, parametersOf, spanOf } from '../syntax/structure.ts';
import type { Declaration } from '../syntax/types.ts';
import { type Include, productOf, readable, type Spot } from './sources.ts';

// Below this, calling a shared function saves nothing.
const LEAST_TOKENS = 40;
// Files whose exports a framework or a package's users call by name.
const ENTRY = /(^|\/)(index|main|lib|mod|__init__|page|layout|route|middleware|[^/]*\.config|[^/]*\.d)\.\w+$/;

export interface Bloat {
  duplicates: Spot[];
  unused: Spot[];
}

interface Declared extends Declaration {
  place: Pick<Spot, 'file' | 'line' | 'endLine'>;
}

/** Functions that are written twice, and top-level functions and values that nothing names. */
export async function findBloat(tree: Tree, include: Include): Promise<Bloat> {
  const declared: Declared[] = [];
  for (const file of await productOf(tree, include)) {
    for (const declaration of (await file.syntax())?.declarations ?? []) {
      const { line, endLine } = spanOf(declaration.node);
      if (!isInFileTest(declaration.node)) declared.push({ ...declaration, place: { file: file.path, line, endLine } });
    }
  }
  return { duplicates: duplicatesAmong(declared), unused: await unusedAmong(declared, tree) };
}

function duplicatesAmong(declared: readonly Declared[]): Spot[] {
  const groups = groupBy(declared, ({ kind, value }) => (kind === 'function' && value ? shapeOf(value) : ''));
  return [...groups].flatMap(([key, [first, ...copies]]) => {
    if (!first || copies.length === 0 || key.split(' ').length < LEAST_TOKENS) return [];
    const others = copies.slice(0, 5).map(({ name, place }) => `${name} in ${place.file}`);
    const title = `${first.name} has the same body as ${others.join(', ')}`;
    return { ...first.place, key, title, also: copies.map(({ place }) => place) };
  });
}

/** The body, whatever its layout and whatever its parameters and variables are called. */
function shapeOf(fn: Node): string {
  const body = fn.field('body');
  if (!body) return '';
  const bound = body.find(({ kind }) => kind === 'binding' || kind === 'assignment').map(({ parts }) => parts[0]?.text);
  const locals = new Map([...new Set([...parametersOf(fn), ...bound])].map((name, index) => [name, `$${index}`]));
  const isField = (node: Node): boolean => node.parent?.kind === 'member' && node.parent.parts[0] !== node;
  const spell = (node: Node): string =>
    (node.type === 'identifier' && !isField(node) && locals.get(node.text)) || codeOf(node, spell);
  return spell(body);
}

async function unusedAmong(declared: readonly Declared[], tree: Tree): Promise<Spot[]> {
  const candidates = declared.filter(
    ({ name, kind, owners, exported, node, place }) =>
      kind !== 'type' &&
      owners.length === 0 &&
      !(exported && ENTRY.test(place.file)) &&
      !/^(_+$|__|main$|init$|default$)/.test(name) &&
      !node.file.language.hooks.test(name) &&
      attributesOf(node).length === 0,
  );
  // Any text may call a name: a template, a manifest, the documentation.
  const texts = await Promise.all(
    readable(tree, (path) => !/(^|\/)\.planning\//.test(path)).map((path) => tree.read(path)),
  );
  const files = new Map(candidates.map(({ name }) => [name, 0]));
  for (const text of texts)
    for (const word of wordsOf(text ?? '')) if (files.has(word)) files.set(word, (files.get(word) ?? 0) + 1);
  return candidates
    .filter(({ name, node }) => files.get(name) === 1 && !isDefaultExport(node) && isNamedOnce(name, node))
    .map(({ name, exported, place }) => ({
      ...place,
      key: name,
      title: `Nothing in the repository uses ${exported ? 'the exported ' : ''}${name}`,
    }));
}

/** Whoever imports it gives it a name of their own. */
function isDefaultExport(node: Node): boolean {
  const statement = node.ancestors.at(-2) ?? node;
  return /^(export\s+default\b|module\.exports\s*=)/.test(statement.text);
}

function isNamedOnce(name: string, { file }: Node): boolean {
  return file.text.match(new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`, 'g'))?.length === 1;
}
