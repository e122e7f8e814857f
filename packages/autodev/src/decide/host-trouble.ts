import { type FailureClass, isAgentStep, type Unit } from '../record/unit.ts';
import { type Decision, type Seen, stop } from './decision.ts';
import { POLICIES, remedyFor } from './policies.ts';

/** What the failures of the last sessions call for before another starts. Undefined if nothing does. */
export function afterHostTrouble({ now, deadline }: Seen, units: readonly Unit[]): Decision | undefined {
  const sessions = units.filter(({ step, failure }) => isAgentStep(step) && failure !== 'interrupted');
  const rounds = [...new Set(sessions.map(({ round }) => round))]
    .reverse()
    .map((round) => sessions.filter((unit) => unit.round === round));
  const sinceLastSound = rounds.slice(
    0,
    [...rounds, []].findIndex((round) => round.every(({ ok }) => ok)),
  );
  const countOf = (failure: FailureClass): number =>
    sinceLastSound.filter((round) => round.some((unit) => unit.failure === failure)).length;

  let pause: { until: string; why: string } | undefined;
  for (const unit of sinceLastSound[0] ?? []) {
    if (unit.ok || !unit.failure) continue;
    const remedy = remedyFor(unit.failure, countOf(unit.failure));
    const why = describe(unit);
    if (!remedy) return stop(POLICIES[unit.failure].otherwise, why);
    if (typeof remedy === 'string') continue;
    const backoff = new Date(Date.parse(unit.ended_at) + remedy.waitSeconds * 1000).toISOString();
    // A reset that is already past says nothing of how long to wait.
    const until = unit.resets_at && unit.resets_at > unit.ended_at ? unit.resets_at : backoff;
    if (until > (pause?.until ?? now)) pause = { until, why };
  }
  if (!pause) return undefined;
  return pause.until < deadline
    ? { do: 'wait', ...pause }
    : stop('host_error', `${pause.why} It lasts until ${pause.until}, which is past the run's time.`);
}

function describe({ failure, step, phase, said }: Unit): string {
  if (failure === 'host_timeout') return `The ${step} step of phase ${phase} ran past --unit-timeout.`;
  if (failure === 'budget') return `The ${step} step of phase ${phase} used up what was left under the cap.`;
  return said || 'The host failed.';
}
