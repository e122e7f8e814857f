import type { Protocol } from '../protocol.ts';
import { answer, route } from './reply.ts';
import { readRequest } from './request.ts';
import { joined } from './stream.ts';
import { usageIn } from './usage.ts';

/** The Gemini API, with the tools of Gemini CLI. */
export const gemini: Protocol = {
  vendor: 'google',
  serves: (path) => /^\/v1beta\/models\/[^/]+:(generateContent|streamGenerateContent)$/.test(path),
  // Given no model, the host first asks a small one how hard the task is.
  aside: (_, path, usage) => (path.endsWith(':generateContent') ? route(usage) : undefined),
  read: readRequest,
  answer,
  usageIn,
  joined,
};
