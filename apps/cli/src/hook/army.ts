import { Planning } from '@pan/planning';
import { admitSpawn, guardHistory } from '@pan/workflow/army';
import { ownName } from '@pan/workflow/guard';
import type { Occasion } from './events.ts';

/** Holds the conductor to its caps, and the squads to their roles. */
export async function denialFor(by: string, { call, cwd, planningDir }: Occasion): Promise<string | undefined> {
  const { action, delegation } = call;
  if (action) return action.kind === 'shell' ? guardHistory(by, action.command) : undefined;
  if (!delegation) return undefined;
  const agent = ownName(delegation.agent) ?? '';
  return admitSpawn(Planning.open(cwd, { planningDir }), { by, agent, task: delegation.task });
}
