import { randomUUID } from 'node:crypto';
import type { Protocol } from '../protocol.ts';
import { eventStream } from '../reply.ts';
import { type Call, callFor } from './calls.ts';
import { toWire } from './usage.ts';

export const answer: Protocol['answer'] = (step, conversation, usage) => {
  const [delta, finish_reason] =
    'say' in step
      ? [{ content: step.say }, 'stop']
      : [{ tool_calls: [call(callFor(step, conversation))] }, 'tool_calls'];
  const { model } = conversation;
  const chunk = { id: `chatcmpl-${randomUUID()}`, object: 'chat.completion.chunk', created: 1, model };
  return eventStream([
    { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: null }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage: toWire(usage) },
    '[DONE]',
  ]);
};

function call([name, input]: Call): object {
  const tool =
    typeof input === 'string'
      ? { type: 'custom', custom: { name, input } }
      : { type: 'function', function: { name, arguments: JSON.stringify(input) } };
  return { index: 0, id: `call_${randomUUID()}`, ...tool };
}
