import type { Delegation } from '@pan/adapters/hooks';
import { Planning } from '@pan/planning';
import { resolveModel } from '@pan/profiles';
import { type HostName, modelRequest } from '../model-request.ts';
import type { Occasion } from './events.ts';

/** Sets an agent's model as it starts, so that no prompt has to ask for that and no change of settings needs an install. */
export function assignModel(
  { call, cwd, env, planningDir, host, dialect }: Occasion,
  delegation: Delegation,
): object | undefined {
  const planning = Planning.open(cwd, { planningDir, cache: true });
  const named = /\bphase (\d+(?:\.\d+)*[a-z]?)\b/i.exec(delegation.task)?.[1];
  const { model, effort } = resolveModel(delegation.agent, {
    ...modelRequest(planning, named && planning.findPhase(named)?.id, host as HostName),
    task: { attempt: Number(env.PAN_ATTEMPT) || 1 },
  });
  // Hosts let an agent inherit models that they would not let it name.
  return dialect.assign(delegation, { model: ['inherit', call.model].includes(model) ? undefined : model, effort });
}
