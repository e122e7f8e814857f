import type { Protocol } from '../protocol.ts';
import { eventStream, jsonReply, type Reply } from '../reply.ts';
import type { Action } from '../script.ts';
import type { Usage } from '../usage.ts';
import { toWire } from './usage.ts';

export const answer: Protocol['answer'] = (action, { tools }, usage) =>
  eventStream([candidate(partFor(action, tools), usage)]);

export function route(usage: Usage): Reply {
  const text = JSON.stringify({ complexity_reasoning: 'A scripted task.', complexity_score: 1 });
  return jsonReply(candidate({ text }, usage));
}

function partFor(step: Action, tools: string[]): object {
  if ('shell' in step) return call('run_shell_command', { command: step.shell });
  if ('write' in step) return call('write_file', { file_path: step.write, content: step.content });
  if ('call' in step) return call(step.call, step.input);
  if ('mcp' in step) return call(`mcp_${step.mcp}_${step.tool}`, step.input);
  if ('spawn' in step) return call('invoke_agent', { agent_name: step.spawn, prompt: step.prompt });
  // An agent has to end with this call.
  return tools.includes('complete_task') ? call('complete_task', { result: step.say }) : { text: step.say };
}

function call(name: string, args: object): object {
  return { functionCall: { name, args } };
}

function candidate(part: object, usage: Usage): object {
  return {
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: toWire(usage),
  };
}
