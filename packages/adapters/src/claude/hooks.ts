import type { Action, FileChange, HookDialect } from '../hook-dialect.ts';
import { commonFields, delegationIn, needText, textAt, valueAt } from '../payload/fields.ts';
import { claudeReplies } from '../payload/replies.ts';
import { actionOf, changing, edit, shell, type Tools, write } from '../payload/tools.ts';

const TOOLS: Tools = {
  Bash: shell('command'),
  Write: write('file_path', 'content'),
  Edit: edit('file_path', 'old_string', 'new_string'),
  MultiEdit: multiEdit,
  NotebookEdit: (args) =>
    changing({ path: needText(args, 'notebook_path'), how: 'change', text: textAt(args, 'new_source') }),
};

export const claudeHooks: HookDialect = {
  files: { folders: ['.claude'], owned: ['pan'], shared: ['settings.json'], switches: ['settings.local.json'] },
  read(payload) {
    const used = valueAt(payload, 'context_window', 'used_percentage');
    const unnamed = payload.tool_name === 'Agent' ? 'general-purpose' : undefined;
    return {
      ...commonFields(payload),
      action: actionOf(TOOLS, textAt(payload, 'tool_name'), payload.tool_input),
      delegation: delegationIn(payload.tool_input, 'subagent_type', 'prompt', unnamed),
      model: textAt(payload, 'model', 'display_name') ?? textAt(payload, 'model'),
      contextPercent: typeof used === 'number' ? used : undefined,
    };
  },
  ...claudeReplies,
  assign({ input }, { model, effort }) {
    // The tool takes a family of models and fails on a full name.
    const family = model?.match(/fable|opus|sonnet|haiku/)?.[0];
    return { hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: { model: family, effort, ...input } } };
  },
};

function multiEdit(args: unknown): Action {
  const path = needText(args, 'file_path');
  const changeOf = (one: unknown): FileChange => ({
    path,
    how: 'edit',
    replaces: textAt(one, 'old_string'),
    text: textAt(one, 'new_string'),
  });
  return changing(...[valueAt(args, 'edits')].flat().map(changeOf));
}
