import type { Capability, Prompts } from '@pan/prompts';
import { HOOK_TIMEOUT_SECONDS } from '../hook-entries.ts';
import type { Setup } from '../host.ts';
import { markdown, type PromptFormat, renderPrompts, SKILL_ARGUMENTS, skillText } from '../rendering.ts';
import { invocation, layout } from './layout.ts';

const TOOLS: Record<Capability, string[]> = {
  read: ['read', 'search'],
  write: ['edit'],
  edit: ['edit'],
  shell: ['execute'],
  'web-search': ['web'],
  'web-fetch': ['web'],
  spawn: ['agent'],
};

// The spelling of an event's name chooses the dialect of its payload.
const EVENTS = {
  preToolUse: 'pre-tool',
  sessionStart: 'session-start',
  agentStop: 'stop',
  subagentStop: 'subagent-stop',
};

const SPAWNING = 'Start an agent with the `task` tool, giving its name as `agent_type` and `mode: "sync"`.';

export function render(prompts: Prompts, { pan, hook }: Setup): Record<string, string> {
  const format: PromptFormat = {
    arguments: SKILL_ARGUMENTS,
    command: invocation,
    delegation: SPAWNING,
    agentText: ({ name, description, capabilities, body }) => {
      const tools = [...new Set(capabilities.flatMap((capability) => TOOLS[capability]))];
      return markdown({ name, description, tools }, body);
    },
    commandText: skillText,
  };
  return { ...renderPrompts(prompts, layout, format, pan), [layout.hooksFile]: hooksFile(hook) };
}

function hooksFile(hook: string): string {
  const hooks = Object.entries(EVENTS).map(([name, event]) => {
    // The host denies every call while a hook cannot start, as in a copy with no git or no Node. Verdicts are printed.
    const command = `${hook} ${event} --host copilot; exit 0`;
    return [name, [{ type: 'command', bash: command, powershell: command, timeoutSec: HOOK_TIMEOUT_SECONDS }]];
  });
  return `${JSON.stringify({ version: 1, hooks: Object.fromEntries(hooks) }, null, 2)}\n`;
}
