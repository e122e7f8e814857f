import { PanError } from '@pan/store';
import type { Line } from './outline.ts';

/** Both sides of a merge would be read, and the first one's ticks believed. */
export function refuseConflict(lines: readonly Line[], file: string): void {
  const line = lines.find(({ text }) => text.startsWith('<<<<<<< '))?.number;
  if (line === undefined) return;
  throw new PanError('merge_conflict', `${file} has an unresolved merge conflict at line ${line}.`, {
    fix: 'Keep what is right from both sides, and remove the markers.',
    file,
    line,
  });
}
