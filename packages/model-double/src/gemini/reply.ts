import { eventStream, INPUT_TOKENS, OUTPUT_TOKENS, type Protocol, type Reply } from '../protocol.ts';

export const answer: Protocol['answer'] = (step, { tools }) => {
  if ('shell' in step) return call('run_shell_command', { command: step.shell });
  if ('write' in step) return call('write_file', { file_path: step.write, content: step.content });
  if ('mcp' in step) return call(`mcp_${step.mcp}_${step.tool}`, step.input);
  if ('spawn' in step) return call('invoke_agent', { agent_name: step.spawn, prompt: step.prompt });
  // An agent has to end with this call.
  if (tools.includes('complete_task')) return call('complete_task', { result: step.say });
  return eventStream([candidate({ text: step.say })]);
};

export function route(): Reply {
  const text = JSON.stringify({ complexity_reasoning: 'A scripted task.', complexity_score: 1 });
  return { status: 200, contentType: 'application/json', body: JSON.stringify(candidate({ text })) };
}

function call(name: string, args: object): Reply {
  return eventStream([candidate({ functionCall: { name, args } })]);
}

function candidate(part: object): object {
  const totalTokenCount = INPUT_TOKENS + OUTPUT_TOKENS;
  return {
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: INPUT_TOKENS, candidatesTokenCount: OUTPUT_TOKENS, totalTokenCount },
  };
}
