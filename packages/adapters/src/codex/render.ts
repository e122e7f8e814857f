import type { Prompts } from '@pan/prompts';
import type { Setup } from '../host.ts';
import { type PromptFormat, renderPrompts, SKILL_ARGUMENTS, skillText } from '../rendering.ts';
import { tomlWithText } from '../toml.ts';
import { invocation, layout } from './layout.ts';

const SPAWNING =
  'Start an agent with `spawn_agent`, giving its name as `agent_type` and `fork_turns: "none"`, and wait for it with ' +
  '`wait_agent`.';

export function render(prompts: Prompts, { pan }: Setup): Record<string, string> {
  const format: PromptFormat = {
    arguments: SKILL_ARGUMENTS,
    command: invocation,
    delegation: SPAWNING,
    // The host skips an agent that lists tools.
    agentText: ({ name, description, body }) => tomlWithText({ name, description }, 'developer_instructions', body),
    commandText: skillText,
  };
  return renderPrompts(prompts, layout, format, pan);
}
