import { Planning } from '@pan/planning';
import { admitSpawn } from '@pan/workflow/army';
import { ownName } from '@pan/workflow/guard';
import type { Occasion } from './events.ts';

/** Holds the conductor to its caps, and keeps other agents from starting any. */
export async function denialFor(by: string, { call, cwd, planningDir }: Occasion): Promise<string | undefined> {
  const { delegation } = call;
  if (!delegation) return undefined;
  const agent = ownName(delegation.agent) ?? '';
  return admitSpawn(Planning.open(cwd, { planningDir }), { by, agent, task: delegation.task });
}
