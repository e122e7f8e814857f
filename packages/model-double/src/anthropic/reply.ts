import { randomUUID } from 'node:crypto';
import { eventStream, INPUT_TOKENS, OUTPUT_TOKENS, type Protocol, type Reply } from '../protocol.ts';

export const answer: Protocol['answer'] = (step, { model }) => {
  if ('say' in step)
    return stream(model, 'end_turn', { type: 'text', text: '' }, { type: 'text_delta', text: step.say });
  if ('shell' in step) return call(model, 'Bash', { command: step.shell });
  if ('write' in step) return call(model, 'Write', { file_path: step.write, content: step.content });
  if ('mcp' in step) return call(model, `mcp__${step.mcp}__${step.tool}`, step.input);
  return call(model, 'Agent', { subagent_type: step.spawn, description: step.spawn, prompt: step.prompt });
};

function call(model: string, name: string, input: object): Reply {
  const block = { type: 'tool_use', id: `toolu_${randomUUID()}`, name, input: {} };
  return stream(model, 'tool_use', block, { type: 'input_json_delta', partial_json: JSON.stringify(input) });
}

function stream(model: string, stopReason: string, block: object, delta: object): Reply {
  const usage = { input_tokens: INPUT_TOKENS, output_tokens: 1 };
  // Hosts merge messages that share an id.
  const id = `msg_${randomUUID()}`;
  const message = { id, type: 'message', role: 'assistant', model, content: [], stop_reason: null, usage };
  const events = [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: stopReason }, usage: { output_tokens: OUTPUT_TOKENS } },
    { type: 'message_stop' },
  ];
  return eventStream(events);
}
