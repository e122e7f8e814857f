import type { Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import { abortOf, accountOf } from './caps.ts';
import { grantSpawn } from './conductor.ts';
import { CONDUCTOR, squadOf } from './squads.ts';
import { editTrace } from './trace.ts';

export interface Delegating {
  /** The agent that starts another. */
  by: string;
  agent: string;
  /** The message that it is started with. */
  task: string;
}

/** Why this agent may not be started. A spawn that was never asked for is counted here, so none goes uncounted. */
export async function admitSpawn(planning: Planning, { by, agent, task }: Delegating): Promise<string | undefined> {
  if (squadOf(by))
    return `${by} may not start agents: delegation is two levels deep. Do the work yourself, or report what is needed.`;
  if (by !== CONDUCTOR) return undefined;
  try {
    const named = /\bphase (\d+(?:\.\d+)*[a-z]?)\b/i.exec(task)?.[1];
    const phase = named === undefined ? undefined : planning.findPhase(named);
    const abort = abortOf(planning);
    if (!abort && (await claimGrant(planning, agent, phase && accountOf(planning, phase)))) return undefined;
    const number = /\bplan (?:[\w.]+-)?(\d+)\b/i.exec(task)?.[1];
    const plan = phase?.planFiles.find(({ id }) => number && id.endsWith(`-${number.padStart(2, '0')}`))?.id;
    const [reason] = (await grantSpawn(planning, { agent, phase: phase?.id, plan }, { isStarting: true })).reasons;
    return reason && `${reason.message} ${reason.fix}`;
  } catch (error) {
    // What cannot be counted is not within the caps.
    if (error instanceof PanError) return `${error.message} ${error.fix}`;
    throw error;
  }
}

function claimGrant(planning: Planning, agent: string, account: string | undefined): Promise<boolean> {
  return editTrace(planning, (spawns) => {
    const unused = spawns.filter((spawn) => !spawn.started_at && !spawn.finished_at && !spawn.released);
    const own = unused.filter((spawn) => spawn.agent === agent);
    const grant = own.find((spawn) => spawn.account === account) ?? own.find(({ phase }) => !account || !phase);
    if (grant) grant.started_at = new Date().toISOString();
    return grant !== undefined;
  });
}
