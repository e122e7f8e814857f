import { environmentOf, option } from '../headless.ts';
import type { Autonomy, Launch, LaunchRequest } from '../host.ts';
import { invocation } from './layout.ts';

// Nobody is there to approve a call, so these are allowed and all others refused. The user's deny rules still hold.
const READING = 'Read,Glob,Grep';
const PERMISSIONS: Record<Autonomy, string[]> = {
  // The other tools are taken away, since a user's own allow rules would let them through.
  'read-only': ['--permission-mode=dontAsk', `--allowedTools=${READING}`, `--tools=${READING}`, '--strict-mcp-config'],
  workspace: [
    '--permission-mode=dontAsk',
    `--allowedTools=Bash,${READING},Write,Edit,WebSearch,WebFetch,Agent,Skill,mcp__pan`,
  ],
  full: ['--permission-mode=bypassPermissions'],
};

// The host stops a command after two minutes, which is less than many test suites need.
const SHELL_TIMEOUT_MS = 600_000;

export function launch(request: LaunchRequest): Launch {
  const { command, args = [], notes, model, effort, maxUsd, autonomy = 'workspace' } = request;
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
      ...PERMISSIONS[autonomy],
      ...option('--model', model),
      ...option('--effort', effort),
      ...option('--max-budget-usd', maxUsd),
    ],
    env: {
      BASH_DEFAULT_TIMEOUT_MS: String(SHELL_TIMEOUT_MS),
      ...environmentOf(request),
      // Otherwise agents go to the background, and the next step can start before they end.
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    },
    stdin: `${JSON.stringify({ type: 'user', message })}\n`,
  };
}
