import { count } from '@pan/page/words';
import { formatUsd } from '@pan/usage';
import { stringify } from 'yaml';
import { type Pass, suggest } from '../watch/suggest.ts';
import type { Command } from './command.ts';
import { PAYMENT, paymentIn } from './payment.ts';

export const suggestCommand: Command = {
  usage: `suggest ${PAYMENT}`,
  summary: "Has a model read the watch's news and propose rows, with the key in PAN_HARNESS_API_KEY",
  async run(call) {
    const pass = await suggest(call.estate, paymentIn(call));
    const { candidates = [], usd = 0 } = pass ?? {};
    return {
      ok: true,
      data: { candidates, usd },
      text: pass ? textOf(pass) : 'The inbox has no news, so no model was asked.',
    };
  },
};

function textOf({ candidates, usd }: Pass): string {
  const summary = `The model proposes ${count(candidates.length, 'row')}, for ${formatUsd(usd)}.`;
  if (candidates.length === 0) return summary;
  return `${summary} To watch one, copy it into watch.yaml and give it a status.\n\n${stringify(candidates)}`;
}
