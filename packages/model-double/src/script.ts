/** One turn of the scripted model, in terms that any host can carry out. */
export type Step =
  | { shell: string }
  | { write: string; content: string }
  | { spawn: string; prompt: string }
  | { mcp: string; tool: string; input: object }
  | { say: string }
  | { fail: number };

export interface ToolResult {
  text: string;
  /** Only Anthropic Messages and Gemini mark an error, so elsewhere this is false. */
  isError: boolean;
}

/** What a request says, whatever its wire format. */
export interface Conversation {
  model: string;
  /** The reasoning effort asked for, if any. */
  effort: string | undefined;
  system: string;
  /** The text that the model was given before its first turn, apart from `system`. */
  prompt: string;
  tools: string[];
  /** How many turns the model has had. */
  turn: number;
  /** What its tool calls have returned so far, oldest first. */
  results: ToolResult[];
}

export interface Scene {
  /** The scene plays in a conversation whose system text or prompt holds each of these. */
  when: string[];
  /** One for each turn. */
  steps: Step[];
}

/** Plain data. The first scene that fits a conversation plays in it. */
export type Script = readonly Scene[];

/**
 * The step depends on the request alone, never on those before it. So sessions can run side by side,
 * and a request that the host retries gets the same answer.
 */
export function nextStep(script: Script, conversation: Conversation): Step | undefined {
  const opening = `${conversation.system}\n${conversation.prompt}`;
  const scene = script.find(({ when }) => when.every((text) => opening.includes(text)));
  return scene?.steps[conversation.turn];
}
