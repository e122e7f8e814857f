import { count } from '@pan/page/words';
import { watch } from '../watch/watch.ts';
import type { Command } from './command.ts';

export const watchCommand: Command = {
  usage: 'watch [--registry URL]',
  summary: 'Evaluates the watch rows, and puts what is new in the inbox',
  async run({ estate, flags, signal }) {
    const data = await watch(estate, { registry: flags.registry, signal });
    const lines = [
      ...data.deltas.map(({ row, fired, evidence }) => `${row} ${fired ? 'fires' : 'no longer fires'}. ${evidence}`),
      ...data.unchecked.map(({ row, reason }) => `${row} was not checked. ${reason}`),
      `${count(data.rows, 'row')}, ${data.deltas.length} with news.`,
    ];
    return { ok: data.unchecked.length === 0, data, text: lines.join('\n') };
  },
};
