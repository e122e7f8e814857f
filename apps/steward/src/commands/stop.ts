import { appendFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomic } from '@pan/store';
import type { Project } from '@pan/workflow';
import type { Command } from './command.ts';

export const stopCommand: Command = {
  usage: 'stop',
  summary: 'The kill switch: ends what is running, and lets nothing start',
  async run({ estate }) {
    const file = join(estate.project.planning.dir, 'STOP');
    await writeAtomic(file, '');
    await exclude(estate.project);
    return { ok: true, data: { file }, text: `Stopped. Delete ${file} to go on.` };
  },
};

/** The switch is this machine's own, and no part of a change that is checked or committed. */
async function exclude(project: Project): Promise<void> {
  const { repo, planning } = project;
  const path = project.inRepo(`${planning.folder}/STOP`);
  if (await repo.isIgnored(path)) return;
  const info = join(repo.commonDir, 'info');
  await mkdir(info, { recursive: true });
  await appendFile(join(info, 'exclude'), `\n/${path}\n`);
}
