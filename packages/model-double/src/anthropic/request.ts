import { openingOf, textOf } from '../content.ts';
import { type Conversation, historyOf } from '../conversation.ts';

type Content = string | Block[];

interface Block {
  type: string;
  text?: string;
  content?: Content;
  is_error?: boolean;
  name?: string;
  input?: object;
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
    history: historyOf(
      messages,
      ({ role }) => role === 'assistant',
      ({ content }) => blocksOf(content).map(textIn),
    ),
  };
}

function textIn({ text, content, name, input }: Block): string {
  return name ? `${name} ${JSON.stringify(input)}` : (text ?? textOf(content));
}

function blocksOf(content: Content = []): Block[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}
