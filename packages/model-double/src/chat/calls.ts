import { posix } from 'node:path';
import { patchAdding } from '../content.ts';
import type { Conversation } from '../conversation.ts';
import type { Action } from '../script.ts';

type ToolUse = Exclude<Action, { say: string }>;

/** A string is the input of a custom tool. */
export type Call = [tool: string, input: object | string];

/** Two hosts speak this protocol, and only Copilot CLI reads files with `view`. */
export function callFor(step: ToolUse, conversation: Conversation): Call {
  if ('call' in step) return [step.call, step.input];
  if ('shell' in step) return ['bash', { command: step.shell, description: 'A scripted command' }];
  return conversation.tools.includes('view') ? forCopilot(step, conversation) : forOpenCode(step, conversation);
}

function forOpenCode(step: Exclude<ToolUse, { shell: string } | { call: string }>, { tools }: Conversation): Call {
  if ('mcp' in step) return [`${step.mcp}_${step.tool}`, step.input];
  if ('spawn' in step) return ['task', { subagent_type: step.spawn, description: step.spawn, prompt: step.prompt }];
  if (tools.includes('apply_patch')) return ['apply_patch', { patchText: patchAdding(step.write, step.content) }];
  return ['write', { filePath: step.write, content: step.content }];
}

function forCopilot(
  step: Exclude<ToolUse, { shell: string } | { call: string }>,
  { tools, system }: Conversation,
): Call {
  if ('mcp' in step) return [`${step.mcp}-${step.tool}`, step.input];
  if ('spawn' in step) {
    const { spawn, prompt } = step;
    return ['task', { agent_type: spawn, name: spawn, description: spawn, prompt, mode: 'sync' }];
  }
  if (tools.includes('apply_patch')) return ['apply_patch', patchAdding(step.write, step.content)];
  // The host takes no relative path.
  const [, cwd = '/'] = /Current working directory: (.*)/.exec(system) ?? [];
  return ['create', { path: posix.resolve(cwd, step.write), file_text: step.content }];
}
