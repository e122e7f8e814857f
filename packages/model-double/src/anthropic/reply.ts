import { randomUUID } from 'node:crypto';
import type { Protocol } from '../protocol.ts';
import { eventStream } from '../reply.ts';
import type { Action } from '../script.ts';
import { toWire } from './usage.ts';

export const answer: Protocol['answer'] = (action, { model }, used) => {
  const [stop_reason, content_block, delta] = blockFor(action);
  const usage = toWire({ ...used, output: 1 });
  // Hosts merge messages that share an id.
  const id = `msg_${randomUUID()}`;
  const message = { id, type: 'message', role: 'assistant', model, content: [], stop_reason: null, usage };
  return eventStream([
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: used.output } },
    { type: 'message_stop' },
  ]);
};

type Block = [stopReason: string, start: object, delta: object];

function blockFor(step: Action): Block {
  if ('say' in step) return ['end_turn', { type: 'text', text: '' }, { type: 'text_delta', text: step.say }];
  if ('shell' in step) return call('Bash', { command: step.shell });
  if ('write' in step) return call('Write', { file_path: step.write, content: step.content });
  if ('call' in step) return call(step.call, step.input);
  if ('mcp' in step) return call(`mcp__${step.mcp}__${step.tool}`, step.input);
  return call('Agent', { subagent_type: step.spawn, description: step.spawn, prompt: step.prompt });
}

function call(name: string, input: object): Block {
  const block = { type: 'tool_use', id: `toolu_${randomUUID()}`, name, input: {} };
  return ['tool_use', block, { type: 'input_json_delta', partial_json: JSON.stringify(input) }];
}
