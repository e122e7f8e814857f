import { bindingsIn } from './bindings.ts';
import { pathOf } from './chain.ts';
import { namesIn } from './code.ts';
import { dropImports, namesUsed } from './imports.ts';
import type { Node } from './node.ts';
import { type OutlinedTest, outlineTest } from './outline.ts';
import { parse } from './parse.ts';
import { erase, splice } from './splice.ts';
import { attributesOf, extentOf, nameOf, spanOf } from './structure.ts';
import type { Syntax } from './syntax.ts';

/** Where a compiler found errors, and the names that it could not find. */
export interface Breakage {
  lines?: readonly number[];
  names?: readonly string[];
}

/** The file without the tests and helpers that are broken, so that their neighbours can run. Lines keep their numbers. */
export async function removeBroken(
  path: string,
  text: string,
  { lines = [], names = [] }: Breakage,
): Promise<{ text: string; removed: OutlinedTest[] }> {
  const file = await parse(path, text);
  if (!file) return { text, removed: [] };
  const isHit = (node: Node): boolean =>
    lines.some((line) => spanOf(node).line <= line && line <= spanOf(node).endLine);
  const broken = new Set([...names, ...brokenImports(file, names, isHit)]);
  const gone = spread(unitsOf(file), broken, isHit);
  const removed = file.tests.filter(
    ({ node, tables }) =>
      [...gone].some((unit) => unit.contains(node)) ||
      tables.some((table) => [...namesIn([table])].some((name) => broken.has(name))),
  );
  const groups = emptiedGroups(file, new Set(removed.map(({ node }) => node)));
  const erased = [...gone, ...groups, ...removed.map(({ node }) => node)];
  const [usedBefore, usedNow] = [namesUsed(file), namesUsed(file, erased.flatMap(extentOf))];
  const filler = (node: Node): string =>
    file.language.name === 'python' && node.closest('block') !== file.root ? 'pass' : '';
  const edits = [
    ...erased.map((node) => erase(text, spanOf(node), filler(node))),
    ...dropImports(
      file,
      (name) => broken.has(name) || (usedBefore.has(name) && !usedNow.has(name) && file.language.name !== 'rust'),
    ),
  ];
  const rest = splice(text, edits);
  // A trait is used without being named, so Rust keeps its imports, and is told not to mind.
  const relaxed = file.language.name === 'rust' && edits.length > 0 ? file.language.relax?.(rest) : undefined;
  return { text: relaxed ?? rest, removed: removed.map(outlineTest) };
}

/** An error on an import breaks the names that the compiler gave, or else all that stand on its line. */
function brokenImports(file: Syntax, missing: readonly string[], isHit: (node: Node) => boolean): string[] {
  return file.imports.flatMap(({ node, names }) => {
    const named = names.filter(({ imported }) => missing.includes(imported));
    const onLine = names.filter((name) => isHit(name.node));
    return (named.length > 0 ? named : onLine.length > 0 ? onLine : isHit(node) ? names : []).map(({ local }) => local);
  });
}

/** What can be removed on its own: tests, and the statements around them. Source beside in-file tests stays. */
function unitsOf(file: Syntax): Node[] {
  const tests = new Set(file.tests.map(({ node }) => node));
  const holders = new Set([...tests].flatMap(({ ancestors }) => ancestors));
  const open = (node: Node): Node[] => {
    if (tests.has(node)) return [node];
    if (holders.has(node))
      return node.parts.flatMap((part) =>
        node.kind === 'block' || holders.has(part) || tests.has(part) ? open(part) : [],
      );
    if (/^(package|import|use)_|attribute_item$/.test(node.type) || file.imports.some((entry) => entry.node === node))
      return [];
    const members = node.kind === 'class' && file.language.name === 'java' && node.parent === file.root;
    return members ? (node.field('body')?.parts ?? []) : [node.field('definition') ?? node];
  };
  const inFile = file.inFileTests;
  return (inFile.length > 0 && !/(^|\/)tests(\/|\.rs$)/.test(file.path) ? inFile : file.root.parts).flatMap(open);
}

function spread(units: readonly Node[], broken: Set<string>, isHit: (node: Node) => boolean): Set<Node> {
  const gone = new Set<Node>();
  const uses = new Map(units.map((unit) => [unit, namesIn(extentOf(unit))]));
  for (let size = -1; size !== gone.size; ) {
    size = gone.size;
    for (const unit of units) {
      if (gone.has(unit) || !(isHit(unit) || [...broken].some((name) => uses.get(unit)?.has(name)))) continue;
      gone.add(unit);
      for (const name of declaredBy(unit)) broken.add(name);
      const scope = isSetUp(unit) ? unit.closest('block') : undefined;
      for (const { node } of unit.file.tests) if (scope?.contains(node)) gone.add(node);
    }
  }
  return gone;
}

function declaredBy(unit: Node): string[] {
  const declared = unit.file.declarations.filter(
    ({ node }) => node === unit || (unit.kind !== 'class' && unit.type !== 'mod_item' && unit.contains(node)),
  );
  return [...declared, ...bindingsIn(unit)]
    .map(({ name }) => name)
    .concat(unit.kind === 'function' ? nameOf(unit) : []);
}

/** Tests cannot be judged without their set-up. */
function isSetUp(unit: Node): boolean {
  const name = nameOf(unit) || pathOf(unit);
  return /^(before|set_?up)/i.test(name) || attributesOf(unit).some(({ text }) => /^@Before|autouse/.test(text));
}

/** Some runners fail a group that has no tests. */
function emptiedGroups(file: Syntax, removed: ReadonlySet<Node>): Node[] {
  const groups = new Set(
    [...removed].flatMap(({ ancestors }) =>
      ancestors.filter(
        (node) =>
          (node.kind === 'call' || node.kind === 'loop') &&
          node.closest('block') === (node.parent?.kind === 'block' ? node.parent : node.parent?.parent),
      ),
    ),
  );
  return [...groups].filter((group) => file.tests.every(({ node }) => removed.has(node) || !group.contains(node)));
}
