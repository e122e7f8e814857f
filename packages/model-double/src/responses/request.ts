import { type Content, openingOf, textOf } from '../content.ts';
import { type Conversation, historyOf } from '../conversation.ts';

interface Tool {
  type: string;
  name?: string;
  tools?: Tool[];
}

interface Item {
  type?: string;
  role?: string;
  name?: string;
  call_id?: string;
  arguments?: string;
  input?: string;
  content?: string | { text?: string; encrypted_content?: string }[];
  output?: Content;
  tools?: Tool[];
}

interface ResponsesRequest {
  model: string;
  reasoning?: { effort?: string };
  instructions?: string | null;
  input: string | Item[];
  tools?: Tool[];
}

export function readRequest(body: unknown): Conversation {
  const { model, reasoning, tools = [] } = body as ResponsesRequest;
  const input = itemsOf(body);
  const opening = openingOf(input, isModels);
  const isSystem = ({ role }: Item): boolean => role === 'developer' || role === 'system';
  const waits = new Set(input.filter(({ name }) => name === 'wait_agent').map(({ call_id }) => call_id));
  const scripted = input.filter(({ call_id }) => !waits.has(call_id));
  return {
    model,
    effort: reasoning?.effort,
    system: textIn(opening.filter(isSystem)),
    prompt: textIn(opening.filter((item) => !isSystem(item))),
    tools: namesOf([...tools, ...input.flatMap((item) => item.tools ?? [])]),
    turn: scripted.filter(isModels).length,
    results: scripted.flatMap(({ output }) => (output === undefined ? [] : { text: textOf(output), isError: false })),
    history: historyOf(input, isModels, textsOf),
  };
}

/** Client libraries may give the system text as `instructions`, and the user's one message as a string. */
function itemsOf(body: unknown): Item[] {
  const { instructions, input } = body as ResponsesRequest;
  const messages = typeof input === 'string' ? [{ role: 'user', content: input }] : input;
  return instructions ? [{ role: 'system', content: instructions }, ...messages] : messages;
}

function textsOf(item: Item): string[] {
  const call = item.arguments ?? item.input;
  return [call === undefined ? textIn([item]) : `${item.name} ${call}`, textOf(item.output)];
}

/** True until the agent has ended: a wait can time out before that. */
export function hasJustSpawned(body: unknown): boolean {
  const input = itemsOf(body);
  const call = input.findLast(isModels);
  const result = textOf(input.findLast(({ output }) => output !== undefined)?.output);
  if (call?.name === 'wait_agent') return /"timed_out":\s*true/.test(result);
  return call?.name === 'spawn_agent' && result.startsWith('{');
}

function isModels({ type, role }: Item): boolean {
  return role === 'assistant' || type === 'function_call' || type === 'custom_tool_call';
}

/** An agent's task arrives as `encrypted_content`, which is plain text unless OpenAI made it. */
function textIn(items: Item[]): string {
  const parts = items.flatMap(({ content = [] }) => (typeof content === 'string' ? [{ text: content }] : content));
  return textOf(parts.map((part) => ({ text: 'encrypted_content' in part ? part.encrypted_content : part.text })));
}

function namesOf(tools: Tool[]): string[] {
  return tools.flatMap(({ type, name, tools: inner }) => (inner ? namesOf(inner) : (name ?? type)));
}
