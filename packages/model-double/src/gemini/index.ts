import type { Protocol } from '../protocol.ts';
import { answer, route } from './reply.ts';
import { readRequest } from './request.ts';
import { usageIn } from './usage.ts';

/** The Gemini API, streamed, with the tools of Gemini CLI. */
export const gemini: Protocol = {
  serves: (path) => /^\/v1beta\/models\/[^/]+:(generateContent|streamGenerateContent)$/.test(path),
  // Given no model, the host first asks a small one how hard the task is.
  aside: (_, path, usage) => (path.endsWith(':generateContent') ? route(usage) : undefined),
  read: readRequest,
  answer,
  usageIn,
};
