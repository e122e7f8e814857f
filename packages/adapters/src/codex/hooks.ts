import type { HookDialect } from '../hook-dialect.ts';
import { commonFields, textAt } from '../payload/fields.ts';
import { claudeReplies } from '../payload/replies.ts';
import { actionOf, patch, shell, type Tools } from '../payload/tools.ts';

const TOOLS: Tools = { Bash: shell('command'), apply_patch: patch('command') };

export const codexHooks: HookDialect = {
  files: { folders: ['.codex'], owned: ['pan'], shared: ['hooks.json'], switches: ['config.toml'] },
  read: (payload) => ({
    ...commonFields(payload),
    action: actionOf(TOOLS, textAt(payload, 'tool_name'), payload.tool_input),
  }),
  ...claudeReplies,
};
