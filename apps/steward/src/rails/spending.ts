import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { findStopFile, withStopFile } from '@pan/autodev';
import { PanError, withLock } from '@pan/store';
import { billOf, CostLedger, checkCap, type Filter, type Row } from '@pan/usage';
import type { Estate } from '../estate.ts';

/** What the steward's rows in the project's cost ledger have for a run: the name of their branch. */
export const BOT = 'bot/';

export function ledgerOf({ project }: Estate): CostLedger {
  return CostLedger.of(project.planning);
}

export async function stewardRows(estate: Estate, filter: Filter): Promise<Row[]> {
  return (await ledgerOf(estate).rows(filter)).filter(({ run }) => run?.startsWith(BOT));
}

export function startOfMonth(time: Date): string {
  return new Date(Date.UTC(time.getUTCFullYear(), time.getUTCMonth())).toISOString();
}

/** The dollars that are left of this month's cap. It throws if there are none, or if nobody can tell. */
export async function leftThisMonth(estate: Estate, capUsd: number): Promise<number> {
  const bill = billOf(await stewardRows(estate, { since: startOfMonth(new Date()) }));
  const refusal = checkCap(bill, capUsd);
  if (!refusal) return capUsd - bill.usd;
  const fix = refusal.code === 'unpriced' ? refusal.fix : 'Wait for next month, or commit a higher monthly_usd.';
  throw new PanError('monthly_cap', `The monthly cap allows no more. ${refusal.message}`, { fix });
}

/** For whatever spends money: one at a time, since each counts on all that is left, and under the kill switch. */
export function onDuty<T>(
  { project: { repo, planning } }: Estate,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const refuseIfStopped = (): void => {
    const file = findStopFile(planning);
    if (file) throw new PanError('stopped', `The kill switch is on.`, { fix: `Delete ${file} to go on.` });
  };
  const lock = join(repo.commonDir, 'pan', 'steward');
  return withStopFile(planning, signal, (stopped) => {
    signal?.throwIfAborted();
    refuseIfStopped();
    mkdirSync(lock, { recursive: true });
    return withLock(lock, () => work(stopped)).catch((error) => {
      if (!stopped.aborted) throw error;
      refuseIfStopped();
      throw new PanError('stopped', 'Interrupted.', { fix: 'Run the command again.' });
    });
  });
}
