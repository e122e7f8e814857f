import { live, priceAt } from '@pan/harness';
import { Rates } from '@pan/usage';
import type { Payment } from '../paid/bench.ts';
import { type Call, numberIn, required } from './command.ts';

export const PAYMENT = '--host HOST --upstream VENDOR --max-usd N [--model NAME]';

export function paymentIn(call: Call): Payment {
  const { estate, flags, signal, progress } = call;
  const [host, to, maxUsd] = [required(call, 'host'), required(call, 'upstream'), numberIn(call, 'max-usd')];
  const price = priceAt(Rates.parse(Object(estate.project.planning.config().raw.cost).rates));
  const apiKey = process.env.PAN_HARNESS_API_KEY ?? '';
  return {
    host,
    maxUsd,
    signal,
    modelFor: (cap) => live({ to, apiKey, price, maxUsd: cap, name: flags.model }),
    onTrial: ({ scenario, arm, status }) => progress(`${[scenario, arm].filter(Boolean).join(', ')}: ${status}`),
  };
}
