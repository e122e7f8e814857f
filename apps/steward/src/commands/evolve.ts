import { live, loadScenarios, priceAt } from '@pan/harness';
import { formatUsd, Rates } from '@pan/usage';
import { trunkOf } from '../estate.ts';
import { type Evolution, evolve } from '../evolve/evolve.ts';
import { reflectOn } from '../evolve/reflect.ts';
import { settingsAt } from '../settings.ts';
import { type Command, numberIn, required } from './command.ts';

const DEFAULT_ROUNDS = 12;

export const evolveCommand: Command = {
  usage: 'evolve <prompt> --host HOST --upstream VENDOR --max-usd N [--model NAME] [--rounds N]',
  summary: 'Searches for a better variant of a prompt, with the key in PAN_HARNESS_API_KEY',
  async run(call) {
    const { estate, argument: prompt, flags, signal, progress } = call;
    const { repo, planning } = estate.project;
    const [host, to, maxUsd] = [required(call, 'host'), required(call, 'upstream'), numberIn(call, 'max-usd')];
    const price = priceAt(Rates.parse(Object(planning.config().raw.cost).rates));
    const apiKey = process.env.PAN_HARNESS_API_KEY ?? '';
    const settings = await settingsAt(repo, await trunkOf(estate));
    const data = await evolve(estate, {
      ...{ prompt, host, maxUsd, signal },
      scenarios: (await loadScenarios(settings.scenarios, repo.root)).scenarios,
      modelFor: (cap) => live({ to, apiKey, price, maxUsd: cap, name: flags.model }),
      reflect: reflectOn(host),
      rounds: numberIn(call, 'rounds', DEFAULT_ROUNDS),
      onTrial: ({ scenario, arm, status }) => progress(`${[scenario, arm].filter(Boolean).join(', ')}: ${status}`),
    });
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
