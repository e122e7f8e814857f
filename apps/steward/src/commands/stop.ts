import { join } from 'node:path';
import { writeAtomic } from '@pan/store';
import type { Command } from './command.ts';

export const stopCommand: Command = {
  usage: 'stop',
  summary: 'The kill switch: ends what is running, and lets nothing start',
  async run({ estate }) {
    const file = join(estate.project.planning.dir, 'STOP');
    await writeAtomic(file, '');
    return { ok: true, data: { file }, text: `Stopped. Delete ${file} to go on.` };
  },
};
