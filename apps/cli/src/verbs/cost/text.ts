import { count } from '@pan/page/words';
import { type Dimension, dayOf, formatBill, formatCount, formatUsd, howToPrice, type Share } from '@pan/usage';
import { type Census, type CostReport, type Estimate, formatForecast } from '@pan/workflow/cost';
import { columns, paragraphs, withFiguresRight } from '../text.ts';

type Warned = { warnings: string[] };

export function reportText({ total, sessions, by, prices_date, warnings }: CostReport, only?: Dimension): string {
  if (sessions === 0) return paragraphs('No session is on record.', ...warnings);
  const shown: Dimension[] = only ? [only] : ['phase', 'agent', 'model'];
  const rows = shown.flatMap((dimension) => [
    [],
    [dimension.toUpperCase(), 'COST', 'INPUT', 'OUTPUT', 'CACHE READ', 'CACHE WRITE'],
    ...by[dimension].map(shareRow),
  ]);
  return paragraphs(
    `${formatBill(total)} in ${count(sessions, 'session')}`,
    columns(withFiguresRight(rows.slice(1))),
    total.unpriced.length > 0 && `No price is known for ${total.unpriced.join(', ')}.\n${howToPrice(total.unpriced)}`,
    ...warnings,
    `At API prices, the host's own or those of ${prices_date}. A subscription is billed differently.`,
  );
}

export function estimateText({
  per_plan,
  per_phase,
  open_phases,
  agents,
  profiles,
  warnings,
}: Estimate & Warned): string {
  const phases = open_phases.map(({ phase, name, forecast, spent_usd }) => [
    `  ${phase}`,
    name,
    formatForecast(forecast),
    spent_usd > 0 ? `${formatUsd(spent_usd)} spent` : '',
  ]);
  const sampled = agents.flatMap(({ agent, model, forecast }) =>
    forecast.ok ? [[`  ${agent}`, model, formatForecast(forecast)]] : [],
  );
  const compared = profiles.map((cost) => [`  ${cost.profile}`, formatBill(cost), cost.current ? 'in use' : '']);
  return paragraphs(
    per_phase.ok
      ? `From ${per_phase.samples} complete phases:\n  A phase  ${formatForecast(per_phase)}\n  A plan   ${formatForecast(per_plan)}`
      : per_phase.reason,
    per_phase.ok && phases.length > 0 && `The open phases:\n${columns(phases)}`,
    sampled.length > 0 && `An agent, in one session:\n${columns(sampled)}`,
    agents.length > 0 && `The tokens on record, at each profile's prices:\n${columns(compared)}`,
    ...warnings,
  );
}

export function censusText({ commands, agents, warnings }: { commands: Census; agents: Census } & Warned): string {
  const part = (title: string, { used, never_used, never_finished }: Census): (string | false)[] => [
    used.length > 0 &&
      columns(
        withFiguresRight([
          [title.toUpperCase(), 'SESSIONS', 'FINISHED', 'LAST USED'],
          ...used.map(({ name, sessions, finished, last_used }) => [
            name,
            `${sessions}`,
            `${finished}`,
            dayOf(last_used),
          ]),
        ]),
      ),
    never_finished.length > 0 && `${title} that were used and never finished: ${never_finished.join(', ')}.`,
    never_used.length > 0 &&
      `${title} never used: ${used.length > 0 ? never_used.join(', ') : `all ${never_used.length}`}.`,
  ];
  return paragraphs(...part('Commands', commands), ...part('Agents', agents), ...warnings);
}

function shareRow({ name, tokens, ...bill }: Share): string[] {
  const { input, output, cache_read, cache_write } = tokens;
  return [name ?? '(none)', formatBill(bill), ...[input, output, cache_read, cache_write].map(formatCount)];
}
