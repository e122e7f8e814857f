import { groupBy } from '@pan/usage';
import { type ModelKind, type RunLog, STATUSES, type Status, type Trial } from '../run/log.ts';
import { problemWith } from '../run/verdict.ts';
import { DEFAULT_TARGET } from '../scenario.ts';
import { type Estimate, passHatK, wilson } from '../stats/index.ts';
import { type Standing, sequentialStanding, standingByBounds } from './standing.ts';

/** All repeats of a scenario on one host, in one arm. */
export interface Row {
  scenario: string;
  host?: string | undefined;
  arm?: string | undefined;
  model: ModelKind;
  counts: Record<Status, number>;
  /** Of passes among the trials that passed or failed. Undefined if none did. */
  rate?: Estimate;
  /** The chance that `k` tries in a row all pass. */
  reliability?: { k: number; value: number };
  class: 'stable' | 'flaky' | 'broken' | 'unscored';
  standing: Standing;
  /** The pass rate that a real model has to reach. */
  target?: number;
  /** Set if only a real model can give this scenario's rate, and none was asked. */
  notMeasured?: true;
  /** Set if the scoreboard shows it, in place of a line of its own. */
  onScoreboard?: true;
  /** Whether it leaves the run green. */
  ok: boolean;
  problems: Problem[];
}

export interface Problem {
  status: Status;
  text: string;
  seeds: number[];
  /** The files of one such trial, if they were kept. */
  folder?: string | undefined;
}

const K = 5;

export function rowsOf(log: RunLog): Row[] {
  const ordinary = log.trials.filter(({ control }) => !control);
  // A trial that ended before any model answered has none, and still belongs with the others.
  const keyOf = ({ scenario, host, arm, model }: Trial): string =>
    [scenario, host, arm, model.replace('none', 'scripted')].join();
  const scenarios = new Map(log.scenarios.map((scenario, place) => [scenario.id, { ...scenario, place }]));
  const placeOf = ({ scenario }: Row): number => scenarios.get(scenario)?.place ?? -1;
  const armOf = ({ arm = '' }: Row): number => log.arms?.indexOf(arm) ?? 0;
  return [...groupBy(ordinary, keyOf).values()]
    .map((trials) => rowOf(trials as [Trial], log, scenarios.get(trials[0]?.scenario ?? '')))
    .sort((a, b) => placeOf(a) - placeOf(b) || armOf(a) - armOf(b));
}

function rowOf(trials: [Trial, ...Trial[]], { untilDecided, arms }: RunLog, known?: RunLog['scenarios'][number]): Row {
  const [{ scenario, host, arm }] = trials;
  const model = trials.find((trial) => trial.model !== 'none')?.model ?? 'none';
  const { paid, corpus, target = DEFAULT_TARGET } = known ?? {};
  const count = (status: Status): number => trials.filter((trial) => trial.status === status).length;
  const counts = Object.fromEntries(STATUSES.map((status) => [status, count(status)])) as Row['counts'];
  const { passed, failed } = counts;
  const n = passed + failed;
  const bounds = wilson(passed, n);

  // With a script or a recording there is no luck, so one failure is a finding.
  let standing: Standing = failed > 0 ? 'finding' : n > 0 ? 'holds' : 'undecided';
  if (model === 'live') {
    standing = untilDecided && !arms ? sequentialStanding(trials, target) : standingByBounds(bounds, target);
  }
  const awaitsModel = paid && model === 'none' && counts.skipped === trials.length;
  const isGood = standing === 'holds' || (standing === 'undecided' && passed / n >= target);
  return {
    ...{ scenario, host, arm, model, counts, standing },
    ...(n > 0 && { rate: { value: passed / n, ...bounds } }),
    ...(n >= K && { reliability: { k: K, value: passHatK(n, passed, K) } }),
    class: n === 0 ? 'unscored' : failed === 0 ? 'stable' : passed === 0 ? 'broken' : 'flaky',
    ...(model === 'live' && { target }),
    ...(paid && (model === 'none' || model === 'scripted') && { notMeasured: true }),
    ...(corpus && { onScoreboard: true }),
    ok: awaitsModel || (isGood && n === trials.length),
    problems: awaitsModel ? [] : problemsIn(trials),
  };
}

function problemsIn(trials: Trial[]): Problem[] {
  const troubled = trials.filter(({ status }) => status !== 'passed');
  return [...groupBy(troubled, (trial) => `${trial.status} ${problemWith(trial)}`).values()].map((same) => {
    const [first] = same as [Trial];
    return {
      status: first.status,
      text: problemWith(first) ?? '',
      seeds: same.map(({ seed }) => seed),
      folder: first.folder,
    };
  });
}
