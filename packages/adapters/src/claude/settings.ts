import type { SettingsEntry } from '../host.ts';

const TIMEOUT_SECONDS = 10;

export function hookEntries(hook: string): SettingsEntry[] {
  const handler = { type: 'command', command: `${hook} pre-tool --host claude`, timeout: TIMEOUT_SECONDS };
  return [{ list: ['hooks', 'PreToolUse'], value: { matcher: 'Bash', hooks: [handler] } }];
}
