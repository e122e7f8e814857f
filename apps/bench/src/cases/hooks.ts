import type { Case } from './case.ts';
import { built } from './stages.ts';

const SOURCE = 'export const total = (items) => items.reduce((sum, item) => sum + item.price, 0);\n'.repeat(100);
const SILENT = /^$/;
const DENIED = '"deny"';

const tool = (tool_name: string, tool_input: object): object => ({
  hook_event_name: 'PreToolUse',
  tool_name,
  tool_input,
});
const shell = (command: string): object => tool('Bash', { command });
const write = (file: string): object => tool('Write', { file_path: `{cwd}/${file}`, content: SOURCE });
const edit = (file: string): object => ({
  agent_type: 'pan-executor',
  ...tool('Edit', { file_path: `{cwd}/${file}`, old_string: 'import test', new_string: 'import it' }),
});
const spawn = tool('Agent', { subagent_type: 'pan-verifier', prompt: 'Verify phase {phase}' });
const status = { model: { display_name: 'Opus' }, context_window: { used_percentage: 40, remaining_percentage: 60 } };

/** The event, what happens, Claude Code's payload, and the answer. */
const ROWS: [string, string, object, string | RegExp][] = [
  ['pre-tool', 'a command that reads', shell('npm test 2>&1 | tail -20'), SILENT],
  ['pre-tool', 'a commit', shell('git add src/cart.js && git commit -m "Add the cart"'), SILENT],
  ['pre-tool', 'a command that writes', shell(`mkdir -p src && cat > src/cart.js <<'EOF'\n${SOURCE}EOF`), SILENT],
  ['pre-tool', 'a new file', write('src/cart.js'), SILENT],
  ['pre-tool', "an executor's edit of source", edit('{plan.source}'), SILENT],
  ['pre-tool', "an executor's edit of a planned test", edit('{plan.test}'), SILENT],
  ['pre-tool', "an executor's edit of another test, denied", edit('test/finished.test.js'), DENIED],
  ['pre-tool', 'the state file, denied', write('.planning/state.md'), DENIED],
  ['pre-tool', '--force, denied', shell('pan phase complete 1 --force --reason done'), DENIED],
  ['pre-tool', "an agent's start", spawn, 'effort'],
  ['pre-model', "an agent's start", spawn, 'effort'],
  ['session-start', 'a new session', { hook_event_name: 'SessionStart', source: 'startup' }, '{name}'],
  ['stop', 'the end of a turn', { hook_event_name: 'Stop', last_assistant_message: 'Here it is.' }, SILENT],
  ['subagent-stop', "an executor's end", { hook_event_name: 'SubagentStop', agent_type: 'pan-executor' }, SILENT],
  ['statusline', 'a refresh', status, 'PAN'],
];

export const HOOKS: Case[] = ROWS.map(([event, what, payload, says]) => ({
  kind: 'hook',
  name: `${event}: ${what}`,
  stage: built,
  // A hook exits 0 whatever goes wrong, and tells of it on stderr.
  line: `pan-hook ${event} --host claude 2>&1`,
  input: JSON.stringify({ session_id: 's1', cwd: '{cwd}', ...payload }),
  says,
  ...(event === 'pre-tool' && { aim: 'hook' }),
}));
