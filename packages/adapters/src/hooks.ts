import { claudeHooks } from './claude/hooks.ts';
import type { HookDialect } from './hook-dialect.ts';

export type { Action, HookDialect, HookReply } from './hook-dialect.ts';

/** By host name. */
export const hookDialects: ReadonlyMap<string, HookDialect> = new Map([['claude', claudeHooks]]);
