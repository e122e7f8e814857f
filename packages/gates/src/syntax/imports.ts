import { namesIn } from './code.ts';
import type { Node } from './node.ts';
import { erase, type Splice, splice } from './splice.ts';
import { spanOf } from './structure.ts';
import type { Syntax } from './syntax.ts';
import type { Import } from './types.ts';

/** The names that a file's code mentions outside its imports and outside `ignored`. */
export function namesUsed(file: Syntax, ignored: readonly Node[] = []): Set<string> {
  const skipped = new Set([...file.imports.map(({ node }) => node), ...ignored]);
  const leaves = (node: Node): Node[] =>
    skipped.has(node) ? [] : node.kind === 'name' ? [node] : node.parts.flatMap(leaves);
  return namesIn(leaves(file.root));
}

/** Edits that take names out of a file's imports, and keep its line numbers. */
export function dropImports(file: Syntax, drops: (local: string) => boolean): Splice[] {
  return file.imports.flatMap((entry) => dropNames(entry, drops));
}

/** An import statement, on its own, with only some of its names. */
export function importOnly(entry: Import, keeps: (local: string) => boolean): string {
  const { text, start, type, file } = entry.node;
  const edits = dropNames(entry, (local) => !keeps(local));
  const rest = splice(
    text,
    edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start })),
  );
  const statement = type === 'import_spec' ? `import ${rest}` : rest;
  return file.language.name === 'python' || statement.endsWith(';') ? statement : `${statement};`;
}

function dropNames({ node, names }: Import, drops: (local: string) => boolean): Splice[] {
  const { text } = node.file;
  const kept = names.filter(({ local }) => !drops(local));
  if (kept.length === 0 && names.length > 0) return [erase(text, spanOf(node))];
  return names
    .filter((name) => !kept.includes(name))
    .map(({ node: name }) => {
      // A list with no brackets around it may not end in a comma.
      const last = kept.at(-1)?.node;
      if (last && last.parent === name.parent && last.start < name.start) {
        return erase(text, { start: text.lastIndexOf(',', name.start), end: name.end });
      }
      const comma = /^\s*,/.exec(text.slice(name.end, node.end))?.[0] ?? '';
      return erase(text, { start: name.start, end: name.end + comma.length });
    });
}
