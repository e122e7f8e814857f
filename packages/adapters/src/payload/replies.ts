import type { HookDialect } from '../hook-dialect.ts';

export const block = (reason: string): object => ({ decision: 'block', reason });

export const denyByDecision = (reason: string): object => ({ decision: 'deny', reason });

/** Claude Code's replies, which Codex reads too. Codex runs a denied call if the reply has any further key. */
export const claudeReplies: Pick<HookDialect, 'deny' | 'block' | 'addContext'> = {
  deny: (reason) => ({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  }),
  block,
  addContext: (text) => ({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: text } }),
};
