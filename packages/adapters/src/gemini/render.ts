import type { Capability, Prompts } from '@pan/prompts';
import type { Setup } from '../host.ts';
import { markdown, type PromptFormat, renderPrompts } from '../rendering.ts';
import { tomlWithText } from '../toml.ts';
import { invocation, layout } from './layout.ts';

export const ARGUMENTS = '{{args}}';

const TOOLS: Record<Capability, string[]> = {
  read: ['read_file', 'list_directory', 'glob', 'grep_search'],
  write: ['write_file'],
  edit: ['replace'],
  shell: ['run_shell_command'],
  'web-search': ['google_web_search'],
  'web-fetch': ['web_fetch'],
  // The host lets no agent start another.
  spawn: [],
};

export function render(prompts: Prompts, { pan }: Setup): Record<string, string> {
  const format: PromptFormat = {
    arguments: ARGUMENTS,
    command: invocation,
    delegation: 'Start an agent with `invoke_agent`, giving its name as `agent_name`.',
    // The host drops an agent over one key that it does not know. Its own limits are too low for building a plan.
    agentText: ({ name, description, capabilities, body }) => {
      const tools = capabilities.flatMap((capability) => TOOLS[capability]);
      return markdown({ name, description, tools, max_turns: 200, timeout_mins: 60 }, body);
    },
    commandText: ({ description, body }) => tomlWithText({ description }, 'prompt', body),
  };
  return renderPrompts(prompts, layout, format, pan);
}
