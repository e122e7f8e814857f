import type { Tree, TreeEdit } from '@pan/repo';
import type { LoadFailure } from '@pan/runners';
import type { ChangedFile } from '../change.ts';
import type { Lab } from '../lab/lab.ts';
import { isImportedByPath, outlineOf } from '../lab/outlines.ts';
import { type BlankStyle, blankChange } from '../syntax/index.ts';

/**
 * The change with its old behaviour and its new names. `errors` are where an earlier such tree did not compile:
 * an old body there no longer fits what other files declare.
 */
export async function blankedTree(
  lab: Lab,
  sourceFiles: readonly ChangedFile[],
  style: BlankStyle,
  errors: LoadFailure['at'],
): Promise<Tree> {
  const { base, head } = lab.change;
  const edits = new Map<string, TreeEdit>();
  const blank = async ({ path, oldPath, status }: ChangedFile): Promise<void> => {
    // Old bodies still import what the change took away.
    if (!head.has(oldPath) && isImportedByPath(oldPath)) edits.set(oldPath, base.entries.get(oldPath));
    const [before, after] = await Promise.all([base.read(oldPath), head.read(path)]);
    if (after === undefined) return;
    if (style === 'odd' && isScript(path, after)) {
      edits.set(path, before ?? '');
    } else if (await outlineOf(head, path)) {
      const unfit = errors.filter(({ file }) => file === path).map(({ line }) => line);
      edits.set(path, await blankChange(path, before, after, style, unfit));
    } else if (status !== 'added' || style === 'odd') {
      // Data has no bodies to blank: old data comes back, and new data goes in the second round.
      edits.set(path, base.entries.get(oldPath));
    }
  };
  await Promise.all(sourceFiles.filter(({ role }) => role === 'source').map(blank));
  return lab.mix('head', edits);
}

/** A file that is run and never imported from. Its behaviour may all be at the top level, where nothing is blanked. */
function isScript(path: string, text: string): boolean {
  if (path.endsWith('.py'))
    return /\bsys\.(?:argv|stdin)\b|\bparse_args\(/.test(text) && !/^(?:def|class) /m.test(text);
  return isImportedByPath(path) && !/\bexports?\b/.test(text);
}
