import { randomUUID } from 'node:crypto';
import type { Protocol, Reply } from '../protocol.ts';

// Hosts work out a cost from these, so a scripted turn has one too.
const INPUT_TOKENS = 1_000;
const OUTPUT_TOKENS = 100;

export const answer: Protocol['answer'] = (step, { model }) => {
  if ('say' in step)
    return stream(model, 'end_turn', { type: 'text', text: '' }, { type: 'text_delta', text: step.say });
  if ('shell' in step) return call(model, 'Bash', { command: step.shell });
  if ('write' in step) return call(model, 'Write', { file_path: step.write, content: step.content });
  return call(model, 'Agent', { subagent_type: step.spawn, description: step.spawn, prompt: step.prompt });
};

export const refuse: Protocol['refuse'] = (status, message) => ({
  status,
  contentType: 'application/json',
  body: JSON.stringify({
    type: 'error',
    error: { type: status < 500 ? 'invalid_request_error' : 'api_error', message },
  }),
});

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
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  return { status: 200, contentType: 'text/event-stream', body };
}
