import type { Occasion } from './events.ts';

/** The agent that the host names, or else the one whose work the whole session is. */
export function actorOf({ call, env }: Occasion): string | undefined {
  return call.agent ?? env.PAN_AGENT;
}
