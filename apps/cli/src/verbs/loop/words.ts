import type { AutodevResult, Decision, Job, LoopEvent, Preview, Unit } from '@pan/autodev';
import { count } from '@pan/page/words';
import { formatUsd } from '@pan/usage';
import { watchRuns } from '../../progress.ts';
import type { VerbContext } from '../../verb.ts';
import { reasonsText } from '../gates/reporting.ts';

export function narrator(context: VerbContext): (event: LoopEvent) => void {
  const { progress } = context;
  const runs = watchRuns(context);
  return (event) => {
    if (event.type === 'check') runs.onEvent(event.event);
    else if (event.type === 'caution') progress(event.message);
    else if (event.type === 'run-started') progress(`Run ${event.run}, on the branch ${event.branch}`);
    else if (event.type === 'waiting')
      progress(`Waiting until ${new Date(event.until).toLocaleString()}. ${event.why}`);
    else if (event.type === 'unit-started')
      progress(`${jobText(event)}${event.attempt > 1 ? `, attempt ${event.attempt}` : ''}`);
    else if (event.type === 'unit-finished')
      progress(`  ${event.unit.plan ? `Plan ${event.unit.plan}: ` : ''}${outcomeOf(event.unit)}`);
  };
}

function outcomeOf({ step, ok, failure, reasons = [], merges, cost_usd, undone }: Unit): string {
  if (failure === 'interrupted') return 'Cut short.';
  if (merges) return merges.map(mergeText).join(' ');
  if (step === 'set-aside') return 'Set aside.';
  const codes = [...new Set(reasons.map(({ code }) => code))].join(', ');
  if (step === 'gate' || step === 'ci') return ok ? `Passed${codes && `, with ${codes}`}.` : `Refused: ${codes}.`;
  const cost = cost_usd === undefined ? '' : ` ${formatUsd(cost_usd)}.`;
  return `The session ${ok ? 'ended' : `failed (${failure})`}.${cost}${undone ? ` Undone: ${shortly(undone)}.` : ''}`;
}

function mergeText({ plan, branch, merged, reasons = [] }: NonNullable<Unit['merges']>[number]): string {
  if (merged) return `${plan} merged.`;
  return `${plan} not merged, and kept on ${branch}: ${shortly(reasons.map(({ message }) => message.replace(/\.$/, '')))}.`;
}

function shortly(items: readonly string[]): string {
  return items.length > 6 ? `${items.slice(0, 5).join('; ')}; and ${items.length - 5} more` : items.join('; ');
}

function jobText({ phase, step, plan }: Pick<Job, 'phase' | 'step' | 'plan'>): string {
  return `${/^\d/.test(phase) ? 'Phase' : 'Item'} ${phase}: ${step}${plan ? ` plan ${plan}` : ''}`;
}

export function decisionText(decision: Decision): string {
  if (decision.do === 'run') return decision.jobs.map(jobText).join(' | ');
  return decision.do === 'wait' ? `Wait until ${decision.until}` : `Stop (${decision.reason})`;
}

function closing({ stop_reason, message, branch, kept_branches, notices, cost_usd, units }: AutodevResult): string {
  if (!branch) return message;
  const known = units.some((unit) => unit.cost_usd !== undefined) ? formatUsd(cost_usd) : 'no cost known';
  const cost = units.some(({ assumed_usd }) => assumed_usd) ? `${known} (some use has no price or no report)` : known;
  const flaky = units.flatMap(({ failure, reasons = [] }) =>
    failure === 'flake' ? reasons.map(({ test }) => test) : [],
  );
  return [
    `Stopped (${stop_reason}). ${message}`,
    `The run has had ${count(units.length, 'unit')} in all: ${cost}. The work is on the branch ${branch}.`,
    ...(kept_branches.length > 0 ? [`Work that was not merged is kept on ${kept_branches.join(', ')}.`] : []),
    ...notices,
    ...(flaky.length > 0 ? [`Flaky, and let through: ${[...new Set(flaky)].join(', ')}.`] : []),
    `\`pan autodev report\` writes the dossier${stop_reason === 'complete' ? ', and `pan merge request` asks for the merge' : ''}.`,
  ].join('\n');
}

export function resultText(result: AutodevResult, color: boolean): Promise<string> | string {
  const last = result.stop_reason === 'complete' ? undefined : result.units.at(-1);
  return reasonsText({ reasons: last?.reasons }, closing(result), color);
}

export function previewText({ branch, resumes, next, phases, limits, forecast_p90, cautions }: Preview): string {
  const work = phases.map(({ phase, name, planned, batches }) => {
    const builds = batches.map((batch) => `build ${batch.join(' + ')}`);
    return `  Phase ${phase} (${name}): ${[...(planned ? builds : ['plan', 'build']), 'verify', 'gate'].join(', ')}`;
  });
  return [
    ...cautions,
    resumes
      ? `Would resume run ${resumes.run} on ${branch}, with ${formatUsd(resumes.spent_usd)} spent.`
      : `Would work on the branch ${branch}.`,
    ...work,
    `First: ${decisionText(next)}${next.do === 'stop' ? `. ${next.message}` : ''}`,
    `Limits: $${limits.max_usd} for the run, $${limits.max_usd_day} a day, ${count(limits.max_units, 'unit')}, ${count(limits.max_hours, 'hour')}, ${limits.unit_timeout} seconds a session.`,
    ...(forecast_p90 ? [`Nine in ten earlier phases cost at most ${formatUsd(forecast_p90)}.`] : []),
  ].join('\n');
}
