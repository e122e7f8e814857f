export interface ToolResult {
  text: string;
  /** Only Anthropic Messages and Gemini mark an error, so elsewhere this is false. */
  isError: boolean;
}

/** A turn of the model, and what it was given in return. */
export interface Round {
  /** Its text, and its tool calls with their input. */
  said: string[];
  /** Tool results, the user's answers and whatever the host added. */
  given: string[];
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
  /** All that came after the prompt. */
  history: Round[];
}

export function historyOf<Item>(
  items: Item[],
  isModels: (item: Item) => boolean,
  textsOf: (item: Item) => string[],
): Round[] {
  const history: Round[] = [];
  let answered = true;
  for (const item of items) {
    if (isModels(item) && answered) history.push({ said: [], given: [] });
    answered = !isModels(item);
    history.at(-1)?.[answered ? 'given' : 'said'].push(...textsOf(item).filter(Boolean));
  }
  return history;
}
