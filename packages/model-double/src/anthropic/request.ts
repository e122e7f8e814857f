import { openingOf, textOf } from '../content.ts';
import type { Conversation } from '../script.ts';

type Content = string | Block[];

interface Block {
  type: string;
  text?: string;
  content?: Content;
  is_error?: boolean;
}

interface MessagesRequest {
  model: string;
  system?: Content;
  messages: { role: 'user' | 'assistant' | 'system'; content: Content }[];
  output_config?: { effort?: string };
  tools?: { name: string }[];
}

export function readRequest(body: unknown): Conversation {
  const { model, system, messages, output_config, tools = [] } = body as MessagesRequest;
  const opening = openingOf(messages, ({ role }) => role === 'assistant');
  return {
    model,
    effort: output_config?.effort,
    system: textOf(system),
    prompt: opening.map(({ content }) => textOf(content)).join('\n'),
    tools: tools.map(({ name }) => name),
    turn: messages.filter(({ role }) => role === 'assistant').length,
    results: messages
      .flatMap(({ content }) => blocksOf(content))
      .filter(({ type }) => type === 'tool_result')
      .map((block) => ({ text: textOf(block.content), isError: block.is_error === true })),
  };
}

function blocksOf(content: Content = []): Block[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}
