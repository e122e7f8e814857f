import type { SettingsEntry } from './host.ts';

export const HOOK_TIMEOUT_SECONDS = 10;

/** The host's name for each of `pan-hook`'s events that it has, and the tools that concern the guard. */
interface HookTable {
  host: string;
  events: Record<string, string>;
  tools: string;
  timeout: number;
}

/** Hooks in the shape that Claude Code, Codex and Gemini CLI share. */
export function hookEntries(hook: string, { host, events, tools, timeout }: HookTable): SettingsEntry[] {
  return Object.entries(events).map(([event, name]) => ({
    path: ['hooks', name],
    value: {
      ...(event === 'pre-tool' && { matcher: tools }),
      hooks: [{ type: 'command', command: `${hook} ${event} --host ${host}`, timeout }],
    },
  }));
}
