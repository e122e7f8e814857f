import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path/posix';
import { writeAtomic } from '@pan/store';
import type { Disk } from '../tree/disk.ts';

/** One atomic change to the tree. Each can be repeated straight after itself without harm. */
export type Step =
  /** `before` is undefined for a new file. */
  | { kind: 'write'; file: string; text: string; before?: string }
  | { kind: 'move'; file: string; to: string }
  | { kind: 'delete'; file: string };

/** The name under which an atomic write keeps its text until it is whole. A kill leaves it behind. */
const HALF_WRITTEN = /\.tmp-\d{10}[0-9a-f]{6}$/;

export const JOURNAL = '.pan-journal';

export async function takeStep(disk: Disk, step: Step): Promise<void> {
  const path = disk.path(step.file);
  if (step.kind === 'write') {
    const folder = dirname(step.file);
    for (const name of disk.list(folder).files) {
      if (name.startsWith(basename(step.file)) && HALF_WRITTEN.test(name)) rmSync(disk.path(`${folder}/${name}`));
    }
    await writeAtomic(path, step.text);
  } else if (step.kind === 'delete') {
    rmSync(path, { recursive: true, force: true });
  } else if (disk.exists(step.file)) {
    mkdirSync(disk.path(dirname(step.to)), { recursive: true });
    renameSync(path, disk.path(step.to));
  }
}

export function pathsOf(steps: readonly Step[]): string[] {
  return [...new Set(steps.flatMap((step) => (step.kind === 'move' ? [step.file, step.to] : [step.file])))];
}

/** Whether a file in the planning folder is only there while an edit is under way. */
export function isScratchFile(path: string): boolean {
  return HALF_WRITTEN.test(path) || basename(path) === JOURNAL;
}
