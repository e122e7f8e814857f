import { join } from 'node:path';
import type { Registration, Setup } from '../host.ts';
import { layout } from './layout.ts';
import { INSTRUCTIONS } from './render.ts';

export function register({ scope, folder, mcp }: Setup): Record<string, Registration> {
  const instructions = scope === 'local' ? `${layout.projectFolder}/${INSTRUCTIONS}` : join(folder, INSTRUCTIONS);
  const entries = [
    // The host would write this in by itself, and leave the project changed.
    { path: [], key: '$schema', value: 'https://opencode.ai/config.json' },
    { path: ['mcp'], key: 'pan', value: { type: 'local', command: [mcp.command, ...mcp.args] } },
    // A new AGENTS.md would hide the project's CLAUDE.md.
    { path: ['instructions'], value: instructions },
  ];
  return { 'opencode.json': { format: 'json', entries } };
}
