import { posix } from 'node:path';
import type { TreeEdit } from '@pan/repo';
import type { Change, ChangedFile } from '../change.ts';
import { testsIn } from '../lab/outlines.ts';
import { isTestSide, type Sides } from '../lab/test-side.ts';
import { onlyAppendsTests } from '../syntax/index.ts';

// Runners load these unasked, so even a new one can reach old tests.
const LOADED_UNASKED = /(^|\/)(__mocks__\/|conftest\.py$|[^/]*(setup|hooks)[^/]*$|main_test\.go$)/i;

/** Whether the change alters which tests run, or how. `edits` put the base's test side back. */
export function reconfiguresTests({ files }: Change, edits: ReadonlyMap<string, TreeEdit>): boolean {
  return files.some(({ path, role, oldRole, status }) =>
    role === 'manifest' ? status === 'added' || edits.has(path) : [role, oldRole].includes('test-config'),
  );
}

/** The base's test files whose verdict the change's own run cannot stand in for, or `all`. */
export async function replayScope(
  change: Change,
  sides: Sides,
  edits: ReadonlyMap<string, TreeEdit>,
): Promise<string[] | 'all'> {
  const scopes = await Promise.all(
    change.files.map((file) => scopeOf(change, file, sides.tests.includes(file), edits)),
  );
  return scopes.includes('all') ? 'all' : [...new Set(scopes.flat())];
}

async function scopeOf(
  { base, head }: Change,
  { path, oldPath, oldRole, status }: ChangedFile,
  hasChangedTests: boolean,
  edits: ReadonlyMap<string, TreeEdit>,
): Promise<string[] | 'all'> {
  if (oldRole === 'manifest') return status !== 'added' && edits.has(path) ? 'all' : [];
  if (status === 'added')
    return oldRole === 'test-config' || (isTestSide(oldRole) && LOADED_UNASKED.test(path)) ? 'all' : [];
  if (!hasChangedTests && !isTestSide(oldRole)) return [];

  const [before = '', after = ''] = await Promise.all([base.read(oldPath), head.read(path)]);
  if (status === 'modified' && before.replaceAll('\r\n', '\n') === after.replaceAll('\r\n', '\n')) return [];
  if (!hasChangedTests) return snapshotOwner(oldPath) ?? 'all';
  if (status === 'modified' && (await onlyAppendsTests(path, before, after))) return [];
  // A file among the tests that has none of its own is a helper, and any test may use it.
  if ((await testsIn(base, oldPath)).length === 0) return oldRole === 'test' ? 'all' : [];
  // Go compiles a folder's test files together, helpers included.
  if (!oldPath.endsWith('_test.go')) return [oldPath];
  return base.paths.filter((other) => other.endsWith('_test.go') && posix.dirname(other) === posix.dirname(oldPath));
}

function snapshotOwner(path: string): string[] | undefined {
  const owner = path.replace(/__snapshots__\/([^/]+)\.snap$/, '$1');
  return owner === path ? undefined : [owner];
}
