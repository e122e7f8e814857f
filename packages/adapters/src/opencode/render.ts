import type { Prompts } from '@pan/prompts';
import type { Setup } from '../host.ts';
import { opencodePlugin } from '../plugins.ts';
import { instructions, markdown, type PromptFormat, renderPrompts } from '../rendering.ts';
import { invocation, layout, TITLE } from './layout.ts';

export const ARGUMENTS = '$ARGUMENTS';
export const INSTRUCTIONS = 'pan/instructions.md';

export function render(prompts: Prompts, { pan }: Setup): Record<string, string> {
  const format: PromptFormat = {
    arguments: ARGUMENTS,
    command: invocation,
    delegation: 'Start an agent with the `task` tool, giving its name as `subagent_type`.',
    // The host sends any key that it does not know to the model's API.
    agentText: ({ description, body }) => markdown({ description, mode: 'subagent' }, body),
    commandText: ({ description, body }) => markdown({ description }, body),
  };
  return {
    ...renderPrompts(prompts, layout, format, pan),
    [layout.hooksFile]: opencodePlugin(),
    [INSTRUCTIONS]: instructions(TITLE, pan, invocation),
  };
}
