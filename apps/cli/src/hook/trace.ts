import type { Action } from '@pan/adapters/hooks';
import { type TraceEvent, trace } from '@pan/learning/trace';
import { ownName } from '@pan/workflow/guard';
import { actorOf } from './actor.ts';
import type { Occasion } from './events.ts';

export function traceCall(dir: string, occasion: Occasion, event: Pick<TraceEvent, 'type' | 'why'>): void {
  const { call, env, host } = occasion;
  const { session, action, delegation } = call;
  const agent = event.type === 'started' ? delegation?.agent : actorOf(occasion);
  const what = action ? describe(action) : delegation?.task;
  trace(dir, { ...event, host, session, agent: ownName(agent), what }, env);
}

/** Never what a file was to hold. */
function describe(action: Action): string {
  if (action.kind === 'shell') return action.command.split('\n', 1).join();
  return action.kind === 'file' ? action.changes.map(({ how, path }) => `${how} ${path}`).join(', ') : 'a patch';
}
