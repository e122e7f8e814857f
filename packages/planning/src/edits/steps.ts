import { accessSync, constants, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path/posix';
import { stagedFor, stageWrite } from '@pan/store';
import type { Disk } from '../tree/disk.ts';

/** One atomic change to the tree. Each can be repeated straight after itself without harm. */
export type Step =
  /** `before` is undefined for a new file. */
  | { kind: 'write'; file: string; text: string; before?: string }
  | { kind: 'move'; file: string; to: string }
  | { kind: 'delete'; file: string };

/** Takes a step for which everything is ready. */
export type Prepared = () => void | Promise<void>;

export const JOURNAL = '.pan-journal';

/** Takes all of the steps or none, unless the process is killed between two renames. */
export async function takeSteps(disk: Disk, steps: readonly Step[], first?: () => Promise<void>): Promise<void> {
  for (const take of await prepareSteps(disk, steps, first)) await take();
}

/**
 * Does all that a full disk or a lack of permission can stop before any file has changed, and then `first`, which is
 * to stand or fall with the steps. If something fails, the tree is as it was.
 */
export async function prepareSteps(
  disk: Disk,
  steps: readonly Step[],
  first?: () => Promise<void>,
): Promise<Prepared[]> {
  const undo: (() => void)[] = [];
  const makeRoomFor = (file: string): void => {
    const made = mkdirSync(disk.path(dirname(file)), { recursive: true });
    if (made) undo.push(() => rmSync(made, { recursive: true, force: true }));
    accessSync(disk.path(dirname(file)), constants.W_OK);
  };
  const prepare = (step: Step): Prepared => {
    const path = disk.path(step.file);
    if (step.kind === 'write') {
      makeRoomFor(step.file);
      const { commit, discard } = stageWrite(path, step.text);
      undo.push(discard);
      return commit;
    }
    if (disk.exists(step.file)) makeRoomFor(step.file);
    if (step.kind === 'delete') return () => rmSync(path, { recursive: true, force: true });
    if (disk.exists(step.file)) makeRoomFor(step.to);
    return () => (disk.exists(step.file) ? renameSync(path, disk.path(step.to)) : undefined);
  };
  try {
    clearStaged(disk, steps);
    const prepared = steps.map(prepare);
    await first?.();
    return prepared;
  } catch (error) {
    for (const takeBack of undo.reverse()) takeBack();
    throw error;
  }
}

/** Removes what an earlier try at these steps left behind when it was killed. */
function clearStaged(disk: Disk, steps: readonly Step[]): void {
  const written = new Set(steps.filter(({ kind }) => kind === 'write').map(({ file }) => file));
  for (const folder of new Set([...written].map((file) => dirname(file)))) {
    const files = disk.names(folder).map((name) => `${folder}/${name}`);
    for (const file of files) if (written.has(stagedFor(file) ?? '')) rmSync(disk.path(file));
  }
}

export function pathsOf(steps: readonly Step[]): string[] {
  return [...new Set(steps.flatMap((step) => (step.kind === 'move' ? [step.file, step.to] : [step.file])))];
}

/** Whether a file in the planning folder is only there while an edit is under way. */
export function isScratchFile(path: string): boolean {
  return stagedFor(path) !== undefined || basename(path) === JOURNAL;
}
