import type { HookDialect } from '../hook-dialect.ts';
import { commonFields, textAt } from '../payload/fields.ts';
import { block, denyByDecision } from '../payload/replies.ts';
import { actionOf, edit, shell, type Tools, write } from '../payload/tools.ts';
import { runningAgent } from './running-agent.ts';

const TOOLS: Tools = {
  run_shell_command: shell('command', 'dir_path'),
  write_file: write('file_path', 'content'),
  replace: edit('file_path', 'old_string', 'new_string'),
};

export const geminiHooks: HookDialect = {
  files: { folders: ['.gemini'], owned: ['pan'], shared: ['settings.json'], switches: [] },
  read(payload) {
    const action = actionOf(TOOLS, textAt(payload, 'tool_name'), payload.tool_input);
    const running = action || payload.llm_request ? runningAgent(textAt(payload, 'transcript_path')) : undefined;
    return {
      ...commonFields(payload),
      agent: running?.agent,
      said: textAt(payload, 'prompt_response'),
      action,
      delegation: action ? undefined : running,
    };
  },
  deny: denyByDecision,
  block,
  addContext: (text) => ({ hookSpecificOutput: { additionalContext: text } }),
  assign: (_, { model }) =>
    model ? { hookSpecificOutput: { hookEventName: 'BeforeModel', llm_request: { model } } } : undefined,
};
