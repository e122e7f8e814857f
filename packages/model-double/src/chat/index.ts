import type { Protocol } from '../protocol.ts';
import { answer } from './reply.ts';
import { readRequest } from './request.ts';
import { joined, whole } from './stream.ts';
import { usageIn } from './usage.ts';

/** OpenAI Chat Completions, with the tools of OpenCode or of Copilot CLI. */
export const chat: Protocol = {
  vendor: 'openai',
  serves: (path) => path === '/v1/chat/completions',
  read: readRequest,
  answer,
  usageIn,
  joined,
  whole,
};
