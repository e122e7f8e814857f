import type { Registration, Setup } from '../host.ts';
import { instructions } from '../rendering.ts';
import { invocation, TITLE } from './layout.ts';

export function register({ scope, pan, mcp }: Setup): Record<string, Registration> {
  const servers = { format: 'json' as const, entries: [{ path: ['mcpServers'], key: 'pan', value: mcp }] };
  return {
    'copilot-instructions.md': { format: 'markdown', block: instructions(TITLE, pan, invocation) },
    // The host ignores `.github/mcp.json` in a project that has `.mcp.json`.
    ...(scope === 'local'
      ? { 'mcp.json': servers, '../.mcp.json': { ...servers, onlyIfPresent: true } }
      : { 'mcp-config.json': servers }),
  };
}
