import type { Protocol } from '../protocol.ts';
import { answer } from './reply.ts';
import { readRequest } from './request.ts';
import { usageIn } from './usage.ts';

/** Anthropic Messages, streamed, with the tools of Claude Code. */
export const anthropic: Protocol = { serves: (path) => path === '/v1/messages', read: readRequest, answer, usageIn };
