interface Block {
  type: string;
  id?: string;
  input?: { subagent_type?: string };
  tool_use_id?: string;
  is_error?: boolean;
  content?: unknown;
}

interface Event {
  parent_tool_use_id?: string | null;
  message?: { content: unknown };
}

const CUT_OFF = /^Agent terminated early due to an API error: .*(?:\b(?:429|5\d\d)\b|overloaded|connection).*/i;

/**
 * The host's words on an agent that a passing fault of the API cut off, unless one of its type returned later.
 * The session goes on after that and reports success, with its work undone through no fault of the work.
 */
export function lostAgentIn(events: readonly Event[]): string | undefined {
  const blocks: Block[] = events.flatMap(({ parent_tool_use_id, message }) =>
    !parent_tool_use_id && Array.isArray(message?.content) ? message.content : [],
  );
  const types = new Map(blocks.map(({ id, input }) => [id, input?.subagent_type]));
  const lastResults = new Map(blocks.map((block) => [block.tool_use_id && types.get(block.tool_use_id), block]));
  return [...lastResults]
    .map(([type, { is_error, content }]) => (type && is_error ? CUT_OFF.exec(String(content))?.[0] : undefined))
    .find(Boolean);
}
