import { count } from '@pan/page/words';
import { formatUsd, howToPrice } from '@pan/usage';
import { chargeOf, isAgentStep, type Unit } from '../record/unit.ts';
import { type Decision, type History, type Job, type Next, run, type Seen, stop } from './decision.ts';
import { afterHostTrouble } from './host-trouble.ts';

/** What the loop does next: what the source of work wants, within the limits. Pure: no model, no clock and no disk. */
export function decide<Work>(next: Next<Work>, seen: Seen<Work>, units: readonly Unit[]): Decision {
  const history = { all: units, recent: units.filter(({ id }) => id >= seen.since) };
  const wanted = next(seen.work, history);
  if (wanted.do !== 'run') return wanted;

  const { max_units, max_hours } = seen.limits;
  const room = max_units - history.recent.length;
  if (room <= 0)
    return stop(
      'max_units',
      `This start has had its ${count(max_units, 'unit')}, and the same command goes on from here.`,
    );
  const jobs = wanted.jobs.slice(0, room);
  // The engine's own steps cost nothing, and turn what has been paid for into a result.
  if (!jobs.some(({ step }) => isAgentStep(step))) return run(...jobs);

  const obstacle = overCap(seen, units) ?? afterHostTrouble(seen, history.recent) ?? overForecast(seen, history, jobs);
  if (obstacle) return obstacle;
  return seen.now < seen.deadline
    ? run(...jobs)
    : stop('timeout', `This start has had its ${count(max_hours, 'hour')}.`);
}

/** What the next sessions may spend between them. */
export function allowance({ limits, spent_today }: Seen, units: readonly Unit[]): number {
  return Math.min(limits.max_usd - chargeOf(units), limits.max_usd_day - spent_today);
}

function overCap({ limits, spent_today, since }: Seen, units: readonly Unit[]): Decision | undefined {
  const spent = chargeOf(units);
  const guessed = units.some(({ assumed_usd }) => assumed_usd) ? ', counting what had no price or no report' : '';
  if (spent >= limits.max_usd) {
    const sums = `${formatUsd(spent)} of ${formatUsd(limits.max_usd)}${guessed}`;
    return stop('budget_usd', `The run has spent ${sums}. To go on, start it again with a higher --max-usd.`);
  }
  if (spent_today >= limits.max_usd_day) {
    const sums = `${formatUsd(spent_today)} of ${formatUsd(limits.max_usd_day)}`;
    return stop('budget_usd', `The project has spent ${sums} today. Go on tomorrow, or raise --max-usd-day.`);
  }
  const unpriced = [...new Set(units.flatMap(({ id, unpriced = [] }) => (id >= since ? unpriced : [])))].filter(
    // Where a host names no model, it runs one of its maker's, and the dearest rate is a true ceiling.
    (model) => model !== 'unknown',
  );
  if (!limits.cap_is_chosen || unpriced.length === 0) return undefined;
  return stop('budget_usd', `${unpriced.join(', ')} is unpriced, so your cap cannot be kept. ${howToPrice(unpriced)}`);
}

function overForecast({ forecast_p90 }: Seen, { recent }: History, jobs: readonly Job[]): Decision | undefined {
  const phases = new Set([...recent, ...jobs].map(({ phase }) => phase)).size;
  const spent = chargeOf(recent);
  // A cent's margin, or a phase that costs exactly what all others did could fail on rounding.
  if (!forecast_p90 || spent < forecast_p90 * phases + 0.01) return undefined;
  return stop(
    'forecast_exceeded',
    `The run has spent ${formatUsd(spent)}, where nine in ten earlier phases cost at most ${formatUsd(forecast_p90)} each. ` +
      'If that is as it should be, start it again.',
  );
}
