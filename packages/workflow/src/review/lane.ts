import { type Env, findProgram, type Host, hostNamed } from '@pan/adapters';
import { PASSES, type Pass } from '@pan/findings';
import type { Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import type { Panel } from './panel.ts';

/** The host of a second lane. The code goes to its vendor, so the project has to allow that one by name. */
export function laneNamed(planning: Planning, name: string, env: Env): Host {
  const host = hostNamed(name);
  if (
    !planning
      .config()
      .review.lanes.toLowerCase()
      .split(/[\s,]+/)
      .includes(host.name)
  ) {
    throw new PanError('lane_not_allowed', `This project does not allow its code to go to ${host.title} for review.`, {
      fix: `If it may, a person runs \`pan config-set review.lanes ${host.name}\`.`,
    });
  }
  return installed(host, env);
}

export function installed(host: Host, env: Env): Host {
  if (findProgram(host, env)) return host;
  throw new PanError('host_missing', `${host.title} is not installed: there is no \`${host.name}\` on the PATH.`, {
    fix: 'Install it and sign in, or name another host.',
  });
}

export async function hearLane(panel: Panel, host: Host): Promise<Pass | undefined> {
  const block = await panel.hear(host, `${host.name}-review`, { judge: 'pan-reviewer', pass: PASSES + 1 });
  return block && { ...block, lane: host.name };
}
