import type { HookDialect } from '../hook-dialect.ts';
import { commonFields, delegationIn, textAt, valueAt } from '../payload/fields.ts';
import { block, denyByDecision } from '../payload/replies.ts';
import { actionOf, edit, patch, shell, type Tools, write } from '../payload/tools.ts';

const TOOLS: Tools = {
  bash: shell('command', 'workdir'),
  write: write('filePath', 'content'),
  edit: edit('filePath', 'oldString', 'newString'),
  apply_patch: patch('patchText'),
};

/** OpenCode has no hook processes. PAN's plugin passes on the `input` and `output` that it is called with. */
export const opencodeHooks: HookDialect = {
  files: { folders: ['.opencode', '.config/opencode'], owned: ['pan', 'plugins/pan.js'], shared: [], switches: [] },
  read: (payload) => ({
    ...commonFields(payload),
    session: textAt(payload, 'sessionID') ?? textAt(payload, 'input', 'sessionID'),
    agent: textAt(payload, 'agent'),
    delegation: delegationIn(payload.delegation, 'agent', 'task'),
    said: textAt(payload, 'text') ?? textAt(payload, 'output', 'text'),
    action: actionOf(TOOLS, textAt(payload, 'input', 'tool'), valueAt(payload, 'output', 'args')),
  }),
  deny: denyByDecision,
  block,
  addContext: (context) => ({ context }),
  assign: (_, assignment) => assignment,
};
