import { billOf } from './bill.ts';
import { plainPhase, type Row } from './entries.ts';
import { groupBy } from './tokens.ts';

const MIN_SAMPLES = 5;

export type Forecast =
  { ok: true; samples: number; p10: number; p50: number; p90: number } | { ok: false; samples: number; reason: string };

export interface ForecastRequest {
  /** A `unit` is one session. A `plan` is a phase's whole cost, shared among its plans. */
  per: 'phase' | 'plan' | 'unit';
  step?: string | undefined;
  agent?: string | undefined;
  /**
   * The phases that are complete, each with its number of plans. Without it, every phase but the one that was worked
   * on last is taken as complete, and plans are counted by their labels.
   */
  complete?: Readonly<Record<string, number>> | undefined;
}

/** What the next one will cost, from what the earlier ones did. One with an unpriced model is no sample. */
export function forecast(rows: readonly Row[], { per, step, agent, complete }: ForecastRequest): Forecast {
  const wanted = rows.filter((row) => (!step || row.step === step) && (!agent || row.agent === agent));
  const samples =
    per === 'unit'
      ? [...groupBy(wanted, ({ host, session }) => `${host} ${session}`).values()].map((own) => ({ own, parts: 1 }))
      : completePhases(wanted, complete).map(({ own, plans }) => ({ own, parts: per === 'plan' ? plans : 1 }));
  const costs = samples.flatMap(({ own, parts }) => {
    const { usd, unpriced } = billOf(own);
    return unpriced.length === 0 && parts > 0 ? usd / parts : [];
  });
  if (costs.length < MIN_SAMPLES) {
    const what = per === 'unit' ? 'sessions' : 'complete phases';
    const reason = `A forecast needs the cost of ${MIN_SAMPLES} ${what}, and the ledger has ${costs.length}.`;
    return { ok: false, samples: costs.length, reason };
  }
  costs.sort((a, b) => a - b);
  return { ok: true, samples: costs.length, p10: at(costs, 0.1), p50: at(costs, 0.5), p90: at(costs, 0.9) };
}

function completePhases(rows: readonly Row[], complete: ForecastRequest['complete']): { own: Row[]; plans: number }[] {
  const phased = rows.filter(({ phase }) => phase).sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const phases = groupBy(phased, ({ phase }) => phase ?? '');
  if (complete) {
    return Object.entries(complete).flatMap(([phase, plans]) => {
      const own = phases.get(plainPhase(phase));
      return own ? { own, plans } : [];
    });
  }
  phases.delete(phased.at(-1)?.phase ?? '');
  return [...phases.values()].map((own) => ({ own, plans: new Set(own.flatMap(({ plan }) => plan ?? [])).size || 1 }));
}

/** Weibull's rule: a new sample falls below the k-th of n with a chance of k / (n + 1). */
function at(sorted: readonly number[], chance: number): number {
  const rank = Math.min(Math.max(chance * (sorted.length + 1), 1), sorted.length) - 1;
  const [below = 0, above = below] = sorted.slice(Math.floor(rank));
  return Number((below + (above - below) * (rank % 1)).toFixed(6));
}
