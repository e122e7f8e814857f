import type { Capability, Prompts } from '@pan/prompts';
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
    agentText: ({ description, capabilities, body }) =>
      markdown({ description, mode: 'subagent', permission: permissionFor(capabilities) }, body),
    commandText: ({ description, body }) => markdown({ description }, body),
  };
  return {
    ...renderPrompts(prompts, layout, format, pan),
    [layout.hooksFile]: opencodePlugin(),
    [INSTRUCTIONS]: instructions(TITLE, pan, invocation),
  };
}

/** What a capability does not cover is denied. The rest is left to the user's own permissions. */
function permissionFor(capabilities: Capability[]): Record<string, 'allow' | 'deny'> {
  const lacks = (...needed: Capability[]): boolean => !needed.some((one) => capabilities.includes(one));
  return {
    ...(lacks('write', 'edit') && { edit: 'deny' }),
    ...(lacks('shell') && { bash: 'deny' }),
    ...(lacks('web-search') && { websearch: 'deny' }),
    ...(lacks('web-fetch') && { webfetch: 'deny' }),
    // The host gives an agent this tool only when its file names it.
    ...(!lacks('spawn') && { task: 'allow' }),
  };
}
