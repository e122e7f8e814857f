import type { Protocol } from '../protocol.ts';
import { answer, route } from './reply.ts';
import { readRequest } from './request.ts';
import { joined } from './stream.ts';
import { usageIn } from './usage.ts';

const isStreamed = (path: string): boolean => path.endsWith(':streamGenerateContent');

/** The Gemini API, with the tools of Gemini CLI. */
export const gemini: Protocol = {
  vendor: 'google',
  serves: (path) => /^\/v1beta\/models\/[^/]+:(generateContent|streamGenerateContent)$/.test(path),
  // Given no model, Gemini CLI first asks a small one how hard the task is.
  aside: ({ path, headers }, usage) =>
    !isStreamed(path) && /geminicli/i.test(headers['user-agent'] ?? '') ? route(usage) : undefined,
  read: readRequest,
  answer,
  usageIn,
  joined,
  whole: ([event = {}]) => event,
  isStreamed,
};
