import { posix } from 'node:path';
import type { TreeEdit } from '@pan/repo';
import { diffArrays } from 'diff';
import type { Change, ChangedFile } from '../change.ts';
import { declaredIn, isImportedByPath, outlineOf } from '../lab/outlines.ts';
import type { Sides } from '../lab/test-side.ts';
import type { Reason } from '../report.ts';

/** What the change renamed in the source. Old tests follow it there, so that replay judges behaviour and not names. */
export interface Renames {
  /** Old name to new, for symbols that the tests' own edits show to have been renamed. */
  symbols: Map<string, string>;
  /** Modules that moved. */
  modules: ChangedFile[];
}

// A string is one token, so that names inside it are left alone.
const TOKEN = /"(?:[^"\\\n]|\\.)*"|(?<![&<])'(?:[^'\\\n]|\\.)*'|[\p{L}\p{N}_$]+/gu;
const MAX_EDITS = 2000;

export async function findRenames(change: Change, sides: Sides): Promise<Renames> {
  const { base, head } = change;
  const modules = sides.source.filter(
    ({ status, role, oldRole, oldPath }) =>
      status === 'renamed' && role === 'source' && oldRole === 'source' && isImportedByPath(oldPath),
  );
  const [before, after] = await Promise.all([
    declaredIn(change, 'base', sides.source),
    declaredIn(change, 'head', sides.source),
  ]);
  const symbols = new Map<string, string>();
  if ([...before].every((name) => after.has(name))) return { symbols, modules };

  for (const { path, oldPath } of sides.tests) {
    const [old = [], now = []] = (await Promise.all([base.read(oldPath), head.read(path)])).map(
      (text) => text?.match(TOKEN) ?? [],
    );
    const parts = diffArrays(old, now, { maxEditLength: MAX_EDITS }) ?? [];
    const runs = parts.flatMap((part, index) => {
      const next = parts[index + 1];
      if (!part.removed || !next?.added) return [];
      const gone = part.value.filter((name) => before.has(name) && !after.has(name));
      const fresh = next.value.filter((name) => after.has(name) && !before.has(name));
      return [{ gone, fresh }];
    });
    // Lists of imports get sorted afresh, so the shortest runs are the surest.
    for (const { gone, fresh } of runs.sort(
      (a, b) => a.fresh.length + a.gone.length - b.fresh.length - b.gone.length,
    )) {
      for (const [index, name] of gone.entries()) {
        const renamed = fresh[index];
        if (renamed && !symbols.has(name)) symbols.set(name, renamed);
      }
    }
  }
  return { symbols, modules };
}

/** `restored` puts the base's tests back. The result has them use the new names, and links old paths to new. */
export async function followRenames(
  { base }: Change,
  restored: ReadonlyMap<string, TreeEdit>,
  { symbols, modules }: Renames,
): Promise<Map<string, TreeEdit>> {
  const edits = new Map(restored);
  for (const { path, oldPath } of modules) edits.set(oldPath, { linkTo: posix.relative(posix.dirname(oldPath), path) });
  if (symbols.size === 0) return edits;
  for (const [path, edit] of restored) {
    if (edit === undefined || !(await outlineOf(base, path))) continue;
    const text = typeof edit === 'string' ? edit : await base.read(path);
    edits.set(
      path,
      text?.replace(TOKEN, (token) => symbols.get(token) ?? token),
    );
  }
  return edits;
}

export function renameWarnings({ symbols, modules }: Renames): Reason[] {
  const renamed = [...symbols, ...modules.map(({ oldPath, path }) => [oldPath, path])];
  const detail = renamed.map(([from, to]) => `${from} is now ${to}`).join('\n');
  const message = 'The change renames source that old tests may use, so they were replayed under the new names.';
  return renamed.length === 0
    ? []
    : [{ code: 'renamed', message, detail, fix: 'Check that nothing outside this repository uses the old ones.' }];
}
