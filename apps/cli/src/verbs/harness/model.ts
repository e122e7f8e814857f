import { resolve } from 'node:path';
import type { Model } from '@pan/harness';
import { PanError } from '@pan/store';
import type { VerbContext } from '../../verb.ts';
import type { RunInput } from './flags.ts';

/** Not a vendor's own variable, so that no key is spent just because it was there. */
const KEY_VARIABLE = 'PAN_HARNESS_API_KEY';

/** Undefined stands for the scenarios' scripts. */
export async function modelFrom(input: RunInput, root: string, context: VerbContext): Promise<Model | undefined> {
  const { cassetteFolder, live, priceAt, record, replay } = await import('@pan/harness');
  const { upstream: to, 'max-usd': maxUsd, model: name, cassettes } = input;
  const dir = cassettes === undefined ? cassetteFolder(root) : resolve(context.cwd, cassettes);
  const isPaid = input.record || to !== undefined || maxUsd !== undefined;
  if (input.replay && isPaid) throw usage('A replay asks no model.', 'Leave out --record, --upstream and --max-usd.');
  if (cassettes !== undefined && !input.record && !input.replay) {
    throw usage('--cassettes does nothing by itself.', 'Add --record or --replay.');
  }
  if (input.replay) return replay(dir, { name });
  if (!isPaid) {
    if (name === undefined) return undefined;
    throw usage('--model names a real model, and this run would use scripts.', 'Add --upstream or --replay.');
  }

  const apiKey = process.env[KEY_VARIABLE];
  if (to === undefined || maxUsd === undefined || !apiKey) {
    const needs = { '--upstream': to, '--max-usd': maxUsd, [`an API key in ${KEY_VARIABLE}`]: apiKey || undefined };
    const missing = Object.entries(needs).flatMap(([need, given]) => (given === undefined ? need : []));
    throw usage(`A real model needs ${missing.join(' and ')}.`, 'Give the vendor, the budget and a pay-per-use key.');
  }
  const [{ Planning }, { Rates }] = await Promise.all([import('@pan/planning'), import('@pan/usage')]);
  const { rates } = Object(Planning.openOrNew(root).config().raw.cost);
  const options = { to, maxUsd, apiKey, name, price: priceAt(Rates.parse(rates)) };
  if (!input.record) return live(options);
  context.progress(`Recording into ${dir}`);
  return record({ ...options, dir });
}

export function usage(message: string, fix: string): PanError {
  return new PanError('usage', message, { fix });
}
