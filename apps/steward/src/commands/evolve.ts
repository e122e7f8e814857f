import { loadScenarios } from '@pan/harness';
import { wholeNumber } from '@pan/store';
import { formatUsd } from '@pan/usage';
import { trunkOf } from '../estate.ts';
import { type Evolution, evolve } from '../evolve/evolve.ts';
import { reflect } from '../evolve/reflect.ts';
import { settingsAt } from '../settings.ts';
import { type Command, numberIn } from './command.ts';
import { PAYMENT, paymentIn } from './payment.ts';

const DEFAULT_ROUNDS = 12;
const DEFAULT_CASES = 16;

export const evolveCommand: Command = {
  usage: `evolve <prompt> ${PAYMENT} [--rounds N] [--cases N]`,
  summary: 'Searches for a better variant of a prompt, with the key in PAN_HARNESS_API_KEY',
  async run(call) {
    const { estate, argument: prompt } = call;
    const { repo } = estate.project;
    const terms = {
      ...paymentIn(call),
      rounds: wholeNumber('--rounds', numberIn(call, 'rounds', DEFAULT_ROUNDS)),
      cases: wholeNumber('--cases', numberIn(call, 'cases', DEFAULT_CASES), { min: 2 }),
    };
    const settings = await settingsAt(repo, await trunkOf(estate));
    const { scenarios } = await loadScenarios(settings.scenarios, repo.root);
    const data = await evolve(estate, { ...terms, prompt, scenarios, reflect });
    return { ok: data.branch !== undefined, data, text: textOf(data) };
  },
};

function textOf({ branch, front, comparisons, usd, trouble }: Evolution): string {
  const refusal = comparisons.length > 0 ? 'The candidate did not hold up.' : 'Nothing passed more often in training.';
  return [
    'The front in training:',
    ...front.map(
      (one) =>
        `  ${Math.round(one.rate * 100)}% passed, ${formatUsd(one.usd)} and ${one.turns.toFixed(1)} turns a trial`,
    ),
    ...comparisons.map(
      ({ against, verdict, pairs }) =>
        `Held out, against ${against}: ${verdict} (${pairs.wins} won, ${pairs.losses} lost).`,
    ),
    ...(trouble ? [`A trial did not score: ${trouble}`] : []),
    `${branch ? `The variant is on ${branch}.` : refusal} It cost ${formatUsd(usd)}.`,
  ].join('\n');
}
