import { randomUUID } from 'node:crypto';
import { eventStream, INPUT_TOKENS, OUTPUT_TOKENS, type Protocol, type Reply } from '../protocol.ts';
import { callFor } from './calls.ts';

export const answer: Protocol['answer'] = (step, conversation) => {
  if ('say' in step) return stream(conversation.model, { content: step.say }, 'stop');
  const [name, input] = callFor(step, conversation);
  const call =
    typeof input === 'string'
      ? { type: 'custom', custom: { name, input } }
      : { type: 'function', function: { name, arguments: JSON.stringify(input) } };
  return stream(conversation.model, { tool_calls: [{ index: 0, id: `call_${randomUUID()}`, ...call }] }, 'tool_calls');
};

function stream(model: string, delta: object, finish_reason: string): Reply {
  const chunk = { id: `chatcmpl-${randomUUID()}`, object: 'chat.completion.chunk', created: 1, model };
  const total_tokens = INPUT_TOKENS + OUTPUT_TOKENS;
  const usage = { prompt_tokens: INPUT_TOKENS, completion_tokens: OUTPUT_TOKENS, total_tokens };
  return eventStream([
    { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage },
    '[DONE]',
  ]);
}
