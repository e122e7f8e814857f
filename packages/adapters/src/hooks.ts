import { claudeHooks } from './claude/hooks.ts';
import { codexHooks } from './codex/hooks.ts';
import { copilotHooks } from './copilot/hooks.ts';
import { geminiHooks } from './gemini/hooks.ts';
import type { HookDialect } from './hook-dialect.ts';
import { opencodeHooks } from './opencode/hooks.ts';

export type { Action, Assignment, Delegation, FileChange, HookCall, HookDialect, HookFiles } from './hook-dialect.ts';

/** By host name. */
export const hookDialects: ReadonlyMap<string, HookDialect> = new Map([
  ['claude', claudeHooks],
  ['codex', codexHooks],
  ['gemini', geminiHooks],
  ['opencode', opencodeHooks],
  ['copilot', copilotHooks],
]);
