import type { FileChange, Tree, Workbench } from '@pan/repo';
import { type FileRole, roleOf } from '@pan/runners';
import { testDataAmong } from './test-data.ts';

export interface ChangedFile extends FileChange {
  role: FileRole;
  /** The role at `oldPath`. A test that was renamed out of discovery has two. */
  oldRole: FileRole;
}

/** A base against the working tree, untracked files included. */
export interface Change {
  base: Tree;
  head: Tree;
  files: readonly ChangedFile[];
}

export async function readChange(
  bench: Workbench,
  base: Tree,
  include: (path: string) => boolean = () => true,
): Promise<Change> {
  const head = await bench.snapshot();
  const files = (await bench.diff(base, head))
    .filter(({ path, oldPath }) => include(path) || include(oldPath))
    .map((file) => ({ ...file, role: roleOf(file.path), oldRole: roleOf(file.oldPath) }));
  const data = await testDataAmong(
    bench,
    base,
    files.filter(({ oldRole }) => oldRole === 'source').map(({ oldPath }) => oldPath),
  );
  const asSupport = { role: 'test-support', oldRole: 'test-support' } as const;
  return { base, head, files: files.map((file) => (data.has(file.oldPath) ? { ...file, ...asSupport } : file)) };
}
