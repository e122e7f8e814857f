import { PanError } from '@pan/store';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { gemini } from './gemini/index.ts';
import type { Host } from './host.ts';
import { opencode } from './opencode/index.ts';

export const hosts: readonly Host[] = [claude, codex, gemini, opencode, copilot];

export function hostNamed(name: string): Host {
  const host = hosts.find((candidate) => candidate.name === name);
  if (host) return host;
  throw new PanError('unknown_host', `PAN has no adapter for a host named ${JSON.stringify(name)}.`, {
    fix: `Choose one of the known hosts: ${hosts.map((known) => known.name).join(', ')}.`,
  });
}
