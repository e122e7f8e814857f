import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Planning } from '@pan/planning';
import type { ModelRequest, Provider } from '@pan/profiles';

/** The folder that each host keeps in a project, and whose models it runs. The first that exists counts. */
export const HOSTS = {
  claude: ['.claude', 'anthropic'],
  codex: ['.codex', 'openai'],
  gemini: ['.gemini', 'google'],
  opencode: ['.opencode', 'other'],
  copilot: ['.github/agents', 'other'],
} as const satisfies Record<string, [string, Provider]>;

export type HostName = keyof typeof HOSTS;

export function modelRequest(planning: Planning | undefined, phase?: string, host?: HostName): ModelRequest {
  const found = Object.values(HOSTS).find(([folder]) => planning && existsSync(join(planning.root, folder)));
  return {
    config: planning?.config().raw,
    provider: (host ? HOSTS[host] : found)?.[1],
    phaseSection: phase === undefined ? undefined : planning?.listing(phase).entry?.section,
  };
}
