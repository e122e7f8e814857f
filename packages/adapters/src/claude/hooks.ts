import type { HookDialect } from '../hook-dialect.ts';

interface PreToolUse {
  tool_name?: unknown;
  tool_input?: { command?: unknown } | null;
}

export const claudeHooks: HookDialect = {
  readAction(payload) {
    const { tool_name: tool, tool_input: input } = (payload ?? {}) as PreToolUse;
    return tool === 'Bash' && typeof input?.command === 'string'
      ? { kind: 'shell', command: input.command }
      : undefined;
  },

  deny(reason) {
    const decision = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason };
    return { stdout: JSON.stringify({ hookSpecificOutput: decision }), exitCode: 0 };
  },
};
