interface ToolCall {
  index: number;
  function?: { arguments?: string };
  custom?: { input?: string };
}

interface Delta {
  tool_calls?: ToolCall[] | null;
  [field: string]: unknown;
}

interface Chunk {
  choices?: { index?: number; delta?: Delta; finish_reason?: string | null }[];
  usage?: object | null;
}

export function joined(chunks: Chunk[]): (Chunk | string)[] {
  const delta: Delta = {};
  for (const { tool_calls, ...fields } of chunks.map(({ choices }) => choices?.[0]?.delta ?? {})) {
    for (const [name, value] of Object.entries(fields).filter(([, value]) => value !== null)) {
      delta[name] = typeof value === 'string' && name !== 'role' ? `${delta[name] ?? ''}${value}` : value;
    }
    for (const piece of tool_calls ?? []) {
      delta.tool_calls ??= [];
      const call = delta.tool_calls.find(({ index }) => index === piece.index);
      if (!call) delta.tool_calls.push(piece);
      else if (call.function)
        call.function.arguments = `${call.function.arguments ?? ''}${piece.function?.arguments ?? ''}`;
      else if (call.custom) call.custom.input = `${call.custom.input ?? ''}${piece.custom?.input ?? ''}`;
    }
  }
  const finish_reason = chunks.map(({ choices }) => choices?.[0]?.finish_reason).findLast(Boolean);
  const usage = chunks.findLast((chunk) => chunk.usage)?.usage;
  const chunk = (choice: object): Chunk => ({ ...chunks.at(-1), choices: [{ index: 0, ...choice }] });
  return [
    { ...chunk({ delta, finish_reason: null }), usage: undefined },
    { ...chunk({ delta: {}, finish_reason }), usage },
    '[DONE]',
  ];
}

export function whole([first, last]: Chunk[]): object {
  const choice = { index: 0, message: first?.choices?.[0]?.delta, finish_reason: last?.choices?.[0]?.finish_reason };
  return { ...last, object: 'chat.completion', choices: [choice] };
}
