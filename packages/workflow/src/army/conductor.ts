import type { Reason } from '@pan/gates';
import type { Phase, Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import { plansNamed } from '../briefs/plans.ts';
import { publish } from './bus.ts';
import { type Allowance, abortOf, accountOf, allowanceOf, capPassedBy, pointsFor } from './caps.ts';
import { CONDUCTOR, squadOf } from './squads.ts';
import { editTrace, isAborted, readTrace, type Spawn } from './trace.ts';

const CHANNEL = 'orchestrator';

export interface SpawnRequest {
  agent: string;
  phase?: string | undefined;
  plan?: string | undefined;
}

export type Grant = Allowance & { ok: boolean; reasons: Reason[]; spawn?: Spawn };

/** Counts one more agent against the caps, or refuses it. `isStarting` is for the hook, which sees it start. */
export async function grantSpawn(
  planning: Planning,
  request: SpawnRequest,
  { isStarting = false } = {},
): Promise<Grant> {
  const agent = squadOf(`pan-${request.agent}`) ? `pan-${request.agent}` : request.agent;
  const phase = request.phase === undefined ? undefined : planning.phase(request.phase);
  const plan = planOf(phase, request.plan);
  const [account, points] = [accountOf(planning, phase), pointsFor(agent, plan)];
  const what = phase ? `phase ${phase.number}` : 'work outside a phase';
  const grant = await editTrace(planning, (spawns): Grant => {
    const before = allowanceOf(planning, spawns, account);
    const reason = abortOf(planning) ?? outsider(agent) ?? capPassedBy(points, before, what);
    if (reason) return { ok: false, reasons: [reason], ...before };
    const now = new Date().toISOString();
    const times = { granted_at: now, ...(isStarting && { started_at: now }) };
    const spawn = {
      id: spawns.length + 1,
      agent,
      phase: phase?.number ?? null,
      account,
      plan: plan?.id,
      points,
      ...times,
    };
    spawns.push(spawn);
    return { ok: true, reasons: [], spawn, ...allowanceOf(planning, spawns, account) };
  });
  const event = grant.spawn
    ? { event: 'granted', id: grant.spawn.id }
    : { event: 'refused', why: grant.reasons[0]?.code };
  await publish(planning, CHANNEL, { ...event, agent, phase: phase?.number, plan: plan?.id }, CONDUCTOR);
  return grant;
}

export async function finishSpawn(planning: Planning, id: number, outcome: string): Promise<Spawn> {
  const finished = await editTrace(planning, (spawns) => {
    const spawn = spawns.find((candidate) => candidate.id === id);
    if (spawn) return Object.assign(spawn, { finished_at: new Date().toISOString(), outcome });
    throw new PanError('unknown_spawn', 'No spawn has that number.', { fix: '`pan conductor status` lists them.' });
  });
  await publish(planning, CHANNEL, { event: 'finished', id, outcome }, finished.agent);
  return finished;
}

export interface ConductorStatus {
  aborted: boolean;
  /** Each phase that has used some of its caps. */
  phases: (Allowance & { phase: string | null; agents: Spawn[] })[];
}

export async function conductorStatus(planning: Planning): Promise<ConductorStatus> {
  const spawns = (await readTrace(planning)).filter(({ released }) => !released);
  const phases = [...new Map(spawns.map(({ account, phase }) => [account, phase]))].map(([account, phase]) => ({
    phase,
    ...allowanceOf(planning, spawns, account),
    agents: spawns.filter((spawn) => spawn.account === account),
  }));
  return { aborted: isAborted(planning), phases };
}

export function allowanceText({ phase, spawns, points }: Allowance & { phase: string | null }): string {
  const used = `${spawns.used} of ${spawns.cap} spawns and ${points.used} of ${points.cap} points`;
  return `${phase ? `Phase ${phase}` : 'Work outside a phase'} has used ${used}.`;
}

function planOf(phase: Phase | undefined, name: string | undefined): Phase['plans'][number] | undefined {
  if (name === undefined) return undefined;
  if (phase) return plansNamed(phase, name)[0];
  throw new PanError('usage', '--plan needs --phase.', { fix: 'Name the phase that the plan belongs to.' });
}

/** Any other agent could start agents of its own, which nobody would count. */
function outsider(agent: string): Reason | undefined {
  if (squadOf(agent)) return undefined;
  return {
    code: 'depth_cap',
    message: `${agent} is in no squad, and the conductor starts only their members.`,
    fix: 'Choose an agent from `pan squad list`.',
  };
}
