import { rmSync } from 'node:fs';
import type { HostResult } from '@pan/adapters';
import type { Unit } from '../record/unit.ts';
import { argvIn, unitFolder } from './checkpoint.ts';
import { type Engine, finishUnit } from './engine.ts';
import type { Spend } from './purse.ts';
import { type Aftermath, settle } from './settle.ts';

export type Concluder = Pick<Engine, 'project' | 'recorder' | 'work' | 'purse' | 'clock'>;

/** Settles a session's work, books its cost and puts the unit on the record. */
export async function conclude(
  engine: Concluder,
  aftermath: Aftermath,
  result: HostResult | undefined,
  outcome: Pick<Unit, 'ok' | 'failure' | 'said' | 'exit_code' | 'resets_at'>,
): Promise<void> {
  const { recorder, purse } = engine;
  const { start, checkpoint } = aftermath;
  const folder = unitFolder(recorder.privateFolder, start.id);
  const { id: unit, phase, plan, step } = start;
  const labels = { run: recorder.id, unit, phase, plan, step };
  const settled = await settle(engine, aftermath, {
    text: outcome.ok ? result?.text : undefined,
    bookCost: () => purse.book(checkpoint.host, result ?? {}, labels),
  });
  const spend = result && spendOf(engine, result, outcome.failure);
  finishUnit(engine, { ...start, ...outcome, argv: await argvIn(folder), ...checkpoint.launch, ...spend, ...settled });
  rmSync(folder, { recursive: true, force: true });
}

export function spendOf({ purse, recorder }: Concluder, result: HostResult, failure: Unit['failure']): Spend {
  const spend = purse.price(result);
  const hasWorked = failure === undefined || failure === 'interrupted' || failure === 'host_timeout';
  if (!hasWorked || spend.cost_usd !== undefined || spend.tokens) return spend;
  // A host that has reported nothing was not idle for that. It is taken to have cost what the dearest did.
  return { assumed_usd: Math.max(0, ...recorder.units.map(({ cost_usd = 0 }) => cost_usd)) || undefined };
}
