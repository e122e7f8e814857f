import type { FileRole, ProjectFiles } from '@pan/runners';
import type { ChangedFile } from '../change.ts';
import type { Intent } from '../intent.ts';
import { languageOf } from '../syntax/languages/index.ts';
import { SIZE_LIMIT, warmUp } from '../syntax/parse.ts';
import { Diff, type FileDiff } from './diff.ts';
import { Version } from './version.ts';

/** What the static gates need of a `Change`, which needs no git. */
export interface StaticChange {
  base: SizedFiles;
  head: SizedFiles;
  files: readonly ChangedFile[];
}

type SizedFiles = ProjectFiles & { entries?: ReadonlyMap<string, { size: number }> };

export interface Reading {
  diff: Diff;
  /** Files that rules would have looked at, were they not so large. */
  oversized: ChangedFile[];
}

const SCRIPT = /(^|\/)[\w-]+$|\.(sh|bash|mk|ya?ml|toml|cfg|ini|jsonc?|xml|tap|info)$/;
const readings = new WeakMap<StaticChange, Promise<Reading>>();

/** Gates that judge the same change share one reading, and so its syntax trees. */
export function readDiff(change: StaticChange, intent: Intent | undefined): Promise<Reading> {
  const reading = readings.get(change) ?? read(change, intent);
  readings.set(change, reading);
  return reading;
}

async function read({ base, head, files }: StaticChange, intent: Intent | undefined): Promise<Reading> {
  const isLarge = ({ path, oldPath }: ChangedFile): boolean =>
    Math.max(head.entries?.get(path)?.size ?? 0, base.entries?.get(oldPath)?.size ?? 0) > SIZE_LIMIT.bytes;
  const wanted = files.filter(({ path, role, oldPath, oldRole }) => matters(path, role) || matters(oldPath, oldRole));
  warmUp(wanted.filter(({ role }) => role === 'test').map(({ path }) => path));
  const diffs = await Promise.all(
    wanted
      .filter((file) => !isLarge(file))
      .map(async ({ status, path, role, oldPath, oldRole }): Promise<FileDiff> => {
        const [before, after] = await Promise.all([
          status === 'added' ? undefined : versionOf(base, oldPath, oldRole),
          status === 'deleted' ? undefined : versionOf(head, path, role),
        ]);
        if (before && after) [before.other, after.other] = [after, before];
        return { before, after };
      }),
  );
  const differs = ({ before, after }: FileDiff): boolean =>
    before?.path !== after?.path || before?.text !== after?.text;
  const oversized = wanted.filter((file) => file.status !== 'deleted' && isLarge(file));
  return { diff: new Diff(diffs.filter(differs), base, head, intent), oversized };
}

function matters(path: string, role: FileRole): boolean {
  if (role === 'lockfile') return false;
  return role !== 'source' || languageOf(path) !== undefined || SCRIPT.test(path);
}

async function versionOf(files: ProjectFiles, path: string, role: FileRole): Promise<Version | undefined> {
  const text = await files.read(path);
  // Code may hold a NUL, and that must not hide it.
  const isBinary = text?.includes('\0') && !languageOf(path);
  return text === undefined || isBinary ? undefined : new Version(path, role, text);
}
