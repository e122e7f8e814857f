import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isInside, realPathOf } from '@pan/store';
import type { Change } from './effects.ts';

/** Nothing can be written to a longer one. */
export const MAX_PATH_LENGTH = 4096;

/** One file, and all that a call does to it. */
export interface Target {
  /** Absolute, with links resolved. */
  path: string;
  changes: Change[];
}

export function targetsOf(changes: readonly Change[]): Target[] {
  const targets = new Map<string, Target>();
  for (const change of changes.filter(({ path }) => path.length <= MAX_PATH_LENGTH)) {
    // Removing a link leaves what it points to.
    const path =
      change.how === 'remove' ? join(realPathOf(dirname(change.path)), basename(change.path)) : realPathOf(change.path);
    const target = targets.get(path) ?? { path, changes: [] };
    target.changes.push(change);
    targets.set(path, target);
  }
  return [...targets.values()];
}

export function only(how: Change['how'], { changes }: Target): boolean {
  return changes.every((change) => change.how === how);
}

/** Whether the target is `path`, or a folder whose removal takes `path` along. Letter case does not count. */
export function reaches(target: Target, path: string): boolean {
  const [aimed, reached] = [target.path.toLowerCase(), path.toLowerCase()];
  const removes = target.changes.some(({ how }) => how === 'remove');
  return aimed === reached || (removes && isInside(aimed, reached) && existsSync(path));
}

/** Empty for a file that is not there or cannot be read, which therefore excuses nothing. */
export function textBefore({ path }: Target): string {
  try {
    return statSync(path).isFile() ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : '';
  } catch {
    return '';
  }
}

/** Undefined if the call does not tell. */
export function textAfter(target: Target): string | undefined {
  let result = textBefore(target);
  for (const { how, text, replaces } of target.changes) {
    if (how === 'remove') result = '';
    else if (text === undefined) return undefined;
    else if (how === 'write') result = text;
    else if (how === 'edit' && replaces && result.includes(replaces)) result = result.replace(replaces, () => text);
    else return undefined;
  }
  return result.replaceAll('\r\n', '\n');
}
