import { type Content, openingOf, textOf } from '../content.ts';
import { type Conversation, historyOf } from '../conversation.ts';

interface Message {
  role: string;
  content?: Content;
  tool_calls?: { function?: { name: string; arguments: string }; custom?: { name: string; input: string } }[] | null;
}

interface ChatRequest {
  model: string;
  reasoning_effort?: string;
  messages: Message[];
  tools?: { function?: { name: string }; custom?: { name: string } }[];
}

export function readRequest(body: unknown): Conversation {
  const { model, reasoning_effort, messages, tools = [] } = body as ChatRequest;
  const opening = openingOf(messages, ({ role }) => role === 'assistant');
  const textIn = (some: Message[]): string => some.map(({ content }) => textOf(content)).join('\n');
  return {
    model,
    effort: reasoning_effort,
    system: textIn(opening.filter(({ role }) => role !== 'user')),
    prompt: textIn(opening.filter(({ role }) => role === 'user')),
    tools: tools.flatMap((tool) => (tool.function ?? tool.custom)?.name ?? []),
    turn: messages.filter(({ role }) => role === 'assistant').length,
    results: messages
      .filter(({ role }) => role === 'tool')
      .map(({ content }) => ({ text: textOf(content), isError: false })),
    history: historyOf(messages, ({ role }) => role === 'assistant', textsOf),
  };
}

function textsOf({ content, tool_calls }: Message): string[] {
  const calls = (tool_calls ?? []).map((call) => Object.values(call.function ?? call.custom ?? {}).join(' '));
  return [textOf(content), ...calls];
}
