import { randomUUID } from 'node:crypto';
import { patchAdding } from '../content.ts';
import { eventStream, INPUT_TOKENS, OUTPUT_TOKENS, type Protocol, type Reply } from '../protocol.ts';

export const answer: Protocol['answer'] = (step, { turn }) => {
  if ('say' in step) {
    const content = [{ type: 'output_text', text: step.say }];
    return stream({ type: 'message', role: 'assistant', id: `msg_${randomUUID()}`, content });
  }
  // The host stops waiting for a command after ten seconds, unless told.
  if ('shell' in step) return call('exec_command', { cmd: step.shell, yield_time_ms: 30_000 });
  if ('mcp' in step) return call(step.tool, step.input, `mcp__${step.mcp}`);
  if ('write' in step) {
    const input = patchAdding(step.write, step.content);
    return stream({ type: 'custom_tool_call', call_id: randomUUID(), name: 'apply_patch', input });
  }
  const task = { task_name: `task_${turn}`, message: step.prompt, agent_type: step.spawn, fork_turns: 'none' };
  return call('spawn_agent', task, 'collaboration');
};

export function wait(): Reply {
  return call('wait_agent', {}, 'collaboration');
}

function call(name: string, input: object, namespace?: string): Reply {
  return stream({ type: 'function_call', call_id: randomUUID(), namespace, name, arguments: JSON.stringify(input) });
}

function stream(item: object): Reply {
  const usage = {
    input_tokens: INPUT_TOKENS,
    output_tokens: OUTPUT_TOKENS,
    total_tokens: INPUT_TOKENS + OUTPUT_TOKENS,
  };
  return eventStream([
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: `resp_${randomUUID()}`, usage } },
  ]);
}
