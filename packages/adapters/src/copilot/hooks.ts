import type { HookDialect } from '../hook-dialect.ts';
import { commonFields, delegationIn, textAt } from '../payload/fields.ts';
import { block } from '../payload/replies.ts';
import { actionOf, edit, patch, shell, type Tools, write } from '../payload/tools.ts';

const bash = shell('command');
const create = write('path', 'file_text');
const replace = edit('path', 'old_str', 'new_str');
const applyPatch = patch('input');

/** A hook that is registered in PascalCase gets Claude Code's tool names, with Copilot's own arguments. */
const TOOLS: Tools = {
  bash,
  create,
  edit: replace,
  apply_patch: applyPatch,
  Bash: bash,
  Write: create,
  Edit: (args) => (typeof args === 'string' ? applyPatch(args) : replace(args)),
};

export const copilotHooks: HookDialect = {
  files: { folders: ['.github', '.copilot'], owned: ['pan', 'hooks/pan.json'], shared: [], switches: [] },
  read: (payload) => ({
    ...commonFields(payload),
    session: textAt(payload, 'sessionId') ?? textAt(payload, 'session_id'),
    agent: textAt(payload, 'agentType'),
    delegation: delegationIn(payload.toolArgs, 'agent_type', 'prompt'),
    said: textAt(payload, 'response'),
    action: actionOf(
      TOOLS,
      textAt(payload, 'toolName') ?? textAt(payload, 'tool_name'),
      payload.toolArgs ?? payload.tool_input,
    ),
  }),
  deny: (reason) => ({ permissionDecision: 'deny', permissionDecisionReason: reason }),
  block,
  addContext: (additionalContext) => ({ additionalContext }),
  assign: ({ input }, { model, effort }) => ({ modifiedArgs: { model, reasoning_effort: effort, ...input } }),
};
