import { posix } from 'node:path';
import type { Tree, TreeEdit } from '@pan/repo';
import type { FileRole } from '@pan/runners';
import type { Change, ChangedFile } from '../change.ts';
import { testsIn } from '../lab/outlines.ts';
import { isTestSide, type Sides } from '../lab/test-side.ts';
import { differsIn, onlyAppendsTests, onlyGainsTests, reachesOtherFiles } from '../syntax/index.ts';

// Runners load these unasked, so even a new one can reach old tests.
const LOADED_UNASKED = /(^|\/)(__mocks__\/|META-INF\/|conftest\.py$|[^/]*(setup|hooks)[^/]*$)/i;

/** The base's test files whose verdict the change's own run cannot stand in for. */
export type Scope = string[] | 'all';

/** Whether the change alters which tests run, or how. `edits` put the base's test side back. */
export function reconfiguresTests({ files }: Change, edits: ReadonlyMap<string, TreeEdit>): boolean {
  return files.some(({ path, role, oldRole, status }) =>
    role === 'manifest' ? status === 'added' || edits.has(path) : [role, oldRole].includes('test-config'),
  );
}

export async function replayScope(change: Change, sides: Sides, edits: ReadonlyMap<string, TreeEdit>): Promise<Scope> {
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
): Promise<Scope> {
  if (oldRole === 'manifest') return edits.has(path) ? 'all' : [];
  if (status === 'added') return (await reachesOldTests(head, path, oldRole)) ? 'all' : [];
  // What replay puts back into Python source is its doctests.
  if (!hasChangedTests && !isTestSide(oldRole)) return path.endsWith('.py') && edits.has(path) ? [oldPath] : [];

  const [before = '', after = ''] = await Promise.all([base.read(oldPath), head.read(path)]);
  if (status === 'modified' && before.replaceAll('\r\n', '\n') === after.replaceAll('\r\n', '\n')) return [];
  if (!hasChangedTests) return snapshotOwner(oldPath) ?? 'all';
  if (status === 'modified' && (await (oldRole === 'source' ? onlyGainsTests : onlyAppendsTests)(path, before, after)))
    return [];
  // Go runs a package's `TestMain` around all its tests, and Python imports every test file before it runs one.
  if ((await reachesOtherFiles(path, after)) && !(await reachesOtherFiles(oldPath, before))) return 'all';
  if ((await testsIn(base, oldPath)).length === 0) {
    // Test code with no tests of its own is a helper, and any test may use it. Failing that, the doctests changed.
    return oldRole === 'test' || (await differsIn(oldPath, before, undefined)).tests ? 'all' : [oldPath];
  }
  // Go compiles a folder's test files together, helpers included.
  if (!oldPath.endsWith('_test.go')) return [oldPath];
  return base.paths.filter((other) => other.endsWith('_test.go') && posix.dirname(other) === posix.dirname(oldPath));
}

async function reachesOldTests(head: Tree, path: string, role: FileRole): Promise<boolean> {
  if (!isTestSide(role)) return false;
  return role === 'test-config' || LOADED_UNASKED.test(path) || reachesOtherFiles(path, (await head.read(path)) ?? '');
}

function snapshotOwner(path: string): string[] | undefined {
  const owner = path.replace(/__snapshots__\/([^/]+)\.snap$/, '$1');
  return owner === path ? undefined : [owner];
}
