import type { HookDialect } from '../hook-dialect.ts';
import { commonFields, textAt } from '../payload/fields.ts';
import { block, denyByDecision } from '../payload/replies.ts';
import { actionOf, edit, shell, type Tools, write } from '../payload/tools.ts';

const TOOLS: Tools = {
  run_shell_command: shell('command', 'dir_path'),
  write_file: write('file_path', 'content'),
  replace: edit('file_path', 'old_string', 'new_string'),
};

export const geminiHooks: HookDialect = {
  files: { folders: ['.gemini'], owned: ['pan'], shared: ['settings.json'], switches: [] },
  read: (payload) => ({
    ...commonFields(payload),
    said: textAt(payload, 'prompt_response'),
    action: actionOf(TOOLS, textAt(payload, 'tool_name'), payload.tool_input),
  }),
  deny: denyByDecision,
  block,
  addContext: (text) => ({ hookSpecificOutput: { additionalContext: text } }),
};
