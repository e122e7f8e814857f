import { randomUUID } from 'node:crypto';
import { patchAdding } from '../content.ts';
import type { Protocol } from '../protocol.ts';
import { eventStream, type Reply } from '../reply.ts';
import type { Action } from '../script.ts';
import type { Usage } from '../usage.ts';
import { toWire } from './usage.ts';

export const answer: Protocol['answer'] = (action, { turn }, usage) => stream(itemFor(action, turn), usage);

export function wait(usage: Usage): Reply {
  return stream(call('wait_agent', {}, 'collaboration'), usage);
}

function itemFor(step: Action, turn: number): object {
  if ('say' in step) {
    const content = [{ type: 'output_text', text: step.say }];
    return { type: 'message', role: 'assistant', id: `msg_${randomUUID()}`, content };
  }
  // The host stops waiting for a command after ten seconds, unless told.
  if ('shell' in step) return call('exec_command', { cmd: step.shell, yield_time_ms: 30_000 });
  if ('call' in step) return call(step.call, step.input);
  if ('mcp' in step) return call(step.tool, step.input, `mcp__${step.mcp}`);
  if ('write' in step) {
    const input = patchAdding(step.write, step.content);
    return { type: 'custom_tool_call', call_id: randomUUID(), name: 'apply_patch', input };
  }
  const task = { task_name: `task_${turn}`, message: step.prompt, agent_type: step.spawn, fork_turns: 'none' };
  return call('spawn_agent', task, 'collaboration');
}

function call(name: string, input: object, namespace?: string): object {
  return { type: 'function_call', call_id: randomUUID(), namespace, name, arguments: JSON.stringify(input) };
}

function stream(item: object, usage: Usage): Reply {
  return eventStream([
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: `resp_${randomUUID()}`, usage: toWire(usage) } },
  ]);
}
