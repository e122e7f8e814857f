import type { Protocol } from '../protocol.ts';
import { answer } from './reply.ts';
import { readRequest } from './request.ts';
import { usageIn } from './usage.ts';

/** OpenAI Chat Completions, streamed, with the tools of OpenCode or of Copilot CLI. */
export const chat: Protocol = { serves: (path) => path === '/v1/chat/completions', read: readRequest, answer, usageIn };
