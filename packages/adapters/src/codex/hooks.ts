import type { HookDialect } from '../hook-dialect.ts';
import { commonFields, delegationIn, textAt } from '../payload/fields.ts';
import { claudeReplies } from '../payload/replies.ts';
import { actionOf, patch, shell, type Tools } from '../payload/tools.ts';

const TOOLS: Tools = { Bash: shell('command'), apply_patch: patch('command') };

export const codexHooks: HookDialect = {
  files: { folders: ['.codex'], owned: ['pan'], shared: ['hooks.json'], switches: ['config.toml'] },
  read: (payload) => ({
    ...commonFields(payload),
    action: actionOf(TOOLS, textAt(payload, 'tool_name'), payload.tool_input),
    model: textAt(payload, 'model'),
    delegation: delegationIn(
      payload.tool_input,
      'agent_type',
      'message',
      textAt(payload, 'tool_name')?.endsWith('spawn_agent') ? 'default' : undefined,
    ),
  }),
  ...claudeReplies,
  assign: ({ input }, { model, effort }) => ({
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'allow',
      updatedInput: { model, reasoning_effort: effort, ...input },
    },
  }),
};
