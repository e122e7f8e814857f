import type { Protocol } from '../protocol.ts';
import { answer, wait } from './reply.ts';
import { hasJustSpawned, readRequest } from './request.ts';
import { joined, whole } from './stream.ts';
import { usageIn } from './usage.ts';

/** OpenAI Responses, with the tools of Codex. */
export const responses: Protocol = {
  vendor: 'openai',
  serves: (path) => path === '/v1/responses',
  // Codex starts an agent and waits for it in two calls, which a script sees as one step.
  aside: ({ body }, usage) => (hasJustSpawned(body) ? wait(usage) : undefined),
  read: readRequest,
  answer,
  usageIn,
  joined,
  whole,
};
