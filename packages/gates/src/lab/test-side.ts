import type { TreeEdit } from '@pan/repo';
import { type FileRole, withTestSettings } from '@pan/runners';
import type { Change, ChangedFile } from '../change.ts';
import { differsIn, splitsTests, withTestsFrom } from '../syntax/index.ts';
import { withOldDoctests } from './docstrings.ts';

const TEST_SIDE: ReadonlySet<FileRole> = new Set(['test', 'test-support', 'test-config']);
// A project needs none of these, so to add one is to change settings that were empty.
const ONLY_OPTIONS = /(^|\/)(\.cargo\/config(\.toml)?|maven\.config|gradle\.properties|setup\.cfg)$/;

export function isTestSide(role: FileRole): boolean {
  return TEST_SIDE.has(role);
}

/** The edits that give the other side of the change the tests and test configuration of `side`. */
export async function testSideEdits(
  change: Change,
  side: 'base' | 'head',
  files: readonly ChangedFile[] = change.files,
): Promise<Map<string, TreeEdit>> {
  const [from, into] = side === 'base' ? [change.base, change.head] : [change.head, change.base];
  const edits = new Map<string, TreeEdit>();
  const editFile = async ({ path, oldPath, role, oldRole }: ChangedFile): Promise<void> => {
    if (isTestSide(oldRole)) edits.set(oldPath, from.entries.get(oldPath));
    if (isTestSide(role)) edits.set(path, from.entries.get(path));
    if (side === 'base' && role === 'source' && path.endsWith('.py')) {
      const [before = '', after = ''] = await Promise.all([from.read(oldPath), into.read(path)]);
      const mixed = withOldDoctests(after, before);
      if (mixed !== after) edits.set(path, mixed);
    }
    if (role !== 'manifest' && !(role === 'source' && (await splitsTests(path)))) return;

    const [fromPath, intoPath] = side === 'base' ? [oldPath, path] : [path, oldPath];
    const [tests, source] = await Promise.all([from.read(fromPath), into.read(intoPath)]);
    if (source === undefined) {
      // Tests of a package cannot start without its manifest.
      if (role === 'manifest') edits.set(fromPath, from.entries.get(fromPath));
      return;
    }
    const mixed =
      role === 'source'
        ? await withTestsFrom(path, { source, tests })
        : withTestSettings(path, { from: tests ?? (ONLY_OPTIONS.test(path) ? '' : source), into: source });
    if (mixed !== source) edits.set(intoPath, mixed);
  };
  await Promise.all(files.map(editFile));
  return edits;
}

export interface Sides {
  /** Files whose code outside tests changed. Manifests and lockfiles count, since they choose the code that runs. */
  source: ChangedFile[];
  /** Files whose tests changed, source files that hold tests included. */
  tests: ChangedFile[];
}

export async function sidesOf({ base, head, files }: Change): Promise<Sides> {
  const sides = await Promise.all(
    files.map(async ({ path, oldPath, role, oldRole, status }) => {
      if (role === 'source' && oldRole === 'source' && (await splitsTests(path))) {
        const [before = '', after = ''] = await Promise.all([base.read(oldPath), head.read(path)]);
        const differs = await differsIn(path, before, after);
        return { tests: differs.tests, source: differs.source || status === 'renamed' };
      }
      const roles = [role, oldRole];
      return {
        tests: roles.includes('test'),
        source: roles.some((each) => ['source', 'manifest', 'lockfile'].includes(each)),
      };
    }),
  );
  return {
    source: files.filter((_, index) => sides[index]?.source),
    tests: files.filter((_, index) => sides[index]?.tests),
  };
}
