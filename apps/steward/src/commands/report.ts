import { gatherState } from '../report/gather.ts';
import { renderState } from '../report/render.ts';
import type { Command } from './command.ts';

export const reportCommand: Command = {
  usage: 'report [--tests FILE] [--mutants FILE]',
  summary: "Prints the week's report, with the state of each lane",
  async run({ estate, flags: { tests, mutants }, signal }) {
    const data = await gatherState(estate, { tests, mutants, signal });
    return { ok: true, data, text: renderState(data) };
  },
};
