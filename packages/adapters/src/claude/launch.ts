import { option } from '../headless.ts';
import type { Launch, LaunchRequest } from '../host.ts';
import { invocation } from './layout.ts';

// Nobody is there to approve a call, so these are allowed and all others refused. The user's deny rules still hold.
const TOOLS = ['Bash', 'Read', 'Glob', 'Grep', 'Write', 'Edit', 'Agent', 'Skill', 'mcp__pan'];

// The host stops a command after two minutes, which is less than many test suites need.
const SHELL_TIMEOUT_MS = 600_000;

export function launch({ command, args = [], notes, model, effort, maxUsd, env }: LaunchRequest): Launch {
  // The host expands commands, `@file` and !`shell` in the last block only, so notes go in a block before it.
  const last = command ? [invocation(command), ...args].join(' ') : 'Do as the text above says.';
  const blocks = [...(notes?.trim() ? [notes] : []), last];
  const message = { role: 'user', content: blocks.map((text) => ({ type: 'text', text })) };
  return {
    argv: [
      'claude',
      '--print',
      '--input-format=stream-json',
      '--output-format=stream-json',
      '--verbose',
      '--permission-mode=dontAsk',
      `--allowedTools=${TOOLS.join(',')}`,
      ...option('--model', model),
      ...option('--effort', effort),
      ...option('--max-budget-usd', maxUsd),
    ],
    env: {
      BASH_DEFAULT_TIMEOUT_MS: String(SHELL_TIMEOUT_MS),
      ...env,
      // Otherwise agents go to the background, and the next step can start before they end.
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    },
    stdin: `${JSON.stringify({ type: 'user', message })}\n`,
  };
}
