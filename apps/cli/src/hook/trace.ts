import type { Action } from '@pan/adapters/hooks';
import { type TraceEvent, trace } from '@pan/learning/trace';
import type { Occasion } from './events.ts';

export function traceCall(dir: string, { call, env, host }: Occasion, event: Pick<TraceEvent, 'type' | 'why'>): void {
  const { session, action, delegation } = call;
  const agent = event.type === 'started' ? delegation?.agent : (call.agent ?? env.PAN_AGENT);
  const what = action ? describe(action) : delegation?.task;
  trace(dir, { ...event, host, session, agent: agent?.replace(/^.*[:/]/, ''), what }, env);
}

/** Never what a file was to hold. */
function describe(action: Action): string {
  if (action.kind === 'shell') return action.command.split('\n', 1).join();
  return action.kind === 'file' ? action.changes.map(({ how, path }) => `${how} ${path}`).join(', ') : 'a patch';
}
