import type { Capability, Prompts } from '@pan/prompts';
import type { Setup } from '../host.ts';
import { instructions, markdown, type PromptFormat, renderPrompts } from '../rendering.ts';
import { invocation, layout, TITLE } from './layout.ts';
import { workflowFiles } from './workflows.ts';

const TOOLS: Record<Capability, string[]> = {
  read: ['Read', 'Glob', 'Grep'],
  write: ['Write'],
  edit: ['Edit'],
  shell: ['Bash'],
  'web-search': ['WebSearch'],
  'web-fetch': ['WebFetch', 'mcp__context7__*'],
  spawn: ['Agent'],
};

const SPAWNING = 'Start an agent with the `Agent` tool, giving its name as `subagent_type`.';

export function render(prompts: Prompts, { pan }: Setup): Record<string, string> {
  const format: PromptFormat = {
    arguments: '$ARGUMENTS',
    command: invocation,
    delegation: SPAWNING,
    agentText: ({ name, description, capabilities, body }) =>
      markdown({ name, description, tools: capabilities.flatMap((capability) => TOOLS[capability]).join(', ') }, body),
    commandText: ({ description, usage, body }) => markdown({ description, 'argument-hint': usage }, body),
  };
  return {
    ...renderPrompts(prompts, layout, format, pan),
    ...workflowFiles(pan),
    // A new CLAUDE.md would hide the project's AGENTS.md, and a rule does not.
    'rules/pan.md': instructions(TITLE, pan, invocation),
  };
}
