import { measureProgress, type PhaseListing, type Planning } from '@pan/planning';
import { billOf, CostLedger, type Forecast, forecast, formatUsd, groupBy, plainPhase, type Row } from '@pan/usage';
import { compareProfiles, type ProfileCost } from './profiles.ts';

export interface Estimate {
  per_plan: Forecast;
  per_phase: Forecast;
  /** One that has plans is forecast from their number. `spent_usd` is part of the forecast, not on top of it. */
  open_phases: { phase: string; name: string; plans: number; spent_usd: number; forecast: Forecast }[];
  /** For one session's use of an agent on a model. */
  agents: { agent: string; model: string; forecast: Forecast }[];
  profiles: ProfileCost[];
}

/** What the open phases will cost, from what the complete ones did. It reads the ledger as it stands. */
export async function estimateCost(planning: Planning): Promise<Estimate> {
  const ledger = CostLedger.of(planning);
  const rows = await ledger.rows();
  const phases = planning.phases(planning.roadmap());
  const complete = completePhases(planning, phases);
  const [per_plan, per_phase] = [forecast(rows, { per: 'plan', complete }), forecast(rows, { per: 'phase', complete })];
  const ofPhases = groupBy(rows, ({ phase }) => phase ?? '');
  return {
    per_plan,
    per_phase,
    open_phases: phases
      .filter(({ ticked }) => !ticked)
      .map((phase) => {
        const plans = plansOf(phase);
        const spent_usd = billOf(ofPhases.get(plainPhase(phase.id)) ?? []).usd;
        const expected = plans > 0 && per_plan.ok ? times(per_plan, plans) : per_phase;
        return { phase: phase.id, name: phase.name, plans, spent_usd, forecast: expected };
      }),
    agents: [...groupBy(rows, ({ agent, model }) => `${agent} ${model}`).values()].map((own) => {
      const { agent, model } = own[0] as Row;
      return { agent, model, forecast: forecast(own, { per: 'unit' }) };
    }),
    profiles: compareProfiles(ledger, rows, planning.config().raw),
  };
}

/** Such as `$4.10 (p10 $2.00, p90 $9.35)`. */
export function formatForecast(expected: Forecast): string {
  if (!expected.ok) return 'no forecast';
  return `${formatUsd(expected.p50)} (p10 ${formatUsd(expected.p10)}, p90 ${formatUsd(expected.p90)})`;
}

/** Those of shipped milestones too, whose plans may be archived and then count as none. */
function completePhases(planning: Planning, current: readonly PhaseListing[]): Record<string, number> {
  const shipped = (planning.roadmap()?.phases ?? []).filter(({ standing }) => standing === 'shipped');
  return Object.fromEntries([
    ...shipped.map(({ id }) => [id, plansOf(planning.listing(id))]),
    ...current.filter(({ ticked }) => ticked).map((phase) => [phase.id, plansOf(phase)]),
  ]);
}

function plansOf(phase: PhaseListing): number {
  return measureProgress([phase]).totalPlans;
}

function times(one: Forecast & { ok: true }, count: number): Forecast {
  return { ...one, p10: one.p10 * count, p50: one.p50 * count, p90: one.p90 * count };
}
