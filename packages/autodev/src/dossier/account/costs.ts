import { type CostLedger, plainPhase, type Row, tokensFrom } from '@pan/usage';
import type { RecordedRun } from '../../record/read.ts';
import type { Unit } from '../../record/unit.ts';

/** The run's rows, and those of the reviews that its agents started. */
export async function costsOf(ledger: CostLedger, run: RecordedRun): Promise<Row[]> {
  const rows = await ledger.rows();
  const isDuring = ({ at, phase }: Row, unit: Unit): boolean =>
    phase === plainPhase(unit.phase) && at >= unit.started_at && at <= unit.ended_at;
  const own = rows.filter((row) => row.run === run.id);
  const started = rows.flatMap((row) => {
    const unit = row.step && !row.run ? run.units.find((one) => isDuring(row, one)) : undefined;
    return unit ? { ...row, unit: unit.id } : [];
  });
  const booked = new Set(own.map(({ unit }) => String(unit)));
  const unbooked = run.units.filter(({ id, argv, cost_usd }) => (argv || cost_usd) && !booked.has(String(id)));
  return [...own, ...started, ...unbooked.flatMap((unit) => rowOf(unit, run))];
}

/** For a session that the ledger lacks, as after it was cleared. One that never reported is unpriced, not free. */
function rowOf(unit: Unit, { started }: RecordedRun): Row | [] {
  if (unit.cost_usd === undefined && !unit.assumed_usd && !unit.tokens) return [];
  return {
    host: started.host,
    session: `unit ${unit.id}`,
    unit: unit.id,
    phase: plainPhase(unit.phase),
    at: unit.ended_at,
    agent: 'main',
    model: unit.model ?? 'unknown',
    tokens: unit.tokens ?? tokensFrom(() => 0),
    requests: 0,
    answers: 0,
    usd: unit.cost_usd,
  };
}
