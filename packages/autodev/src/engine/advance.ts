import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { advanceBranch, finishFastForward } from '@pan/repo';
import { readText, writeAtomic } from '@pan/store';
import type { Project } from '@pan/workflow';
import { privateFolder } from '../folders.ts';
import type { Branch } from './branch.ts';

const noteIn = (project: Project): string => join(privateFolder(project), 'advance.json');

/** Fast-forwards the branch. Git writes the files one by one, so a note says what a kill would leave half done. */
export async function advance({ project, name }: Branch, from: string, to: string): Promise<void> {
  await writeAtomic(noteIn(project), JSON.stringify({ name, from, to }));
  try {
    await advanceBranch(project.repo, name, from, to);
  } catch (error) {
    if (Object(error).code !== 'half_written') rmSync(noteIn(project));
    throw error;
  }
  rmSync(noteIn(project));
}

export async function finishAdvance(project: Project): Promise<void> {
  const note = await readText(noteIn(project));
  if (note === undefined) return;
  const { name, from, to } = JSON.parse(note);
  const { repo } = project;
  if ((await repo.currentBranch()) === name && (await repo.resolve('HEAD')) === from)
    await finishFastForward(repo, from, to);
  rmSync(noteIn(project));
}
