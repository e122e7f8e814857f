import type { Protocol } from '../protocol.ts';
import { answer } from './reply.ts';
import { readRequest } from './request.ts';
import { joined, whole } from './stream.ts';
import { usageIn } from './usage.ts';

/** Anthropic Messages, with the tools of Claude Code. */
export const anthropic: Protocol = {
  vendor: 'anthropic',
  serves: (path) => path === '/v1/messages',
  read: readRequest,
  answer,
  usageIn,
  joined,
  whole,
};
