import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { birthOf } from '@pan/runners';
import { PanError, readText, withLock } from '@pan/store';
import type { Project } from '@pan/workflow';
import { privateFolder } from '../folders.ts';

const FILE = 'claim';

/** The id of the loop's process, if one is at work in this working tree. */
export async function runningLoop(project: Project): Promise<number | undefined> {
  const [, pid, birth] = /^(\d+) (.+)$/.exec((await readText(join(privateFolder(project), FILE))) ?? '') ?? [];
  return pid && birthOf(Number(pid)) === birth ? Number(pid) : undefined;
}

/** Runs `work` as the only loop in this working tree. A killed loop's claim lapses at once. */
export async function withClaim<T>(project: Project, work: (afterKill: boolean) => Promise<T>): Promise<T> {
  const folder = privateFolder(project);
  const file = join(folder, FILE);
  mkdirSync(folder, { recursive: true });
  const afterKill = await withLock(folder, async () => {
    const other = await runningLoop(project);
    if (other) {
      throw new PanError('loop_running', `Another loop is already running in this project, as process ${other}.`, {
        fix: `Wait for it, or stop it by creating the file ${project.planning.folder}/STOP.`,
      });
    }
    const wasLeft = (await readText(file)) !== undefined;
    writeFileSync(file, `${process.pid} ${birthOf(process.pid)}`);
    return wasLeft;
  });
  try {
    return await work(afterKill);
  } finally {
    rmSync(file, { force: true });
  }
}
