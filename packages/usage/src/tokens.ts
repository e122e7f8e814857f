/** No token is in two of these. `output` counts reasoning too. */
export interface Tokens {
  input: number;
  output: number;
  cache_read: number;
  cache_write: number;
}

/** What a host recorded of one response, or of several that it does not tell apart. */
export interface Usage {
  /** An agent's usage belongs to the session that started it. */
  session: string;
  at: string;
  agent: string;
  model: string;
  tokens: Tokens;
  /** 0 for tokens that show only in the host's totals. */
  requests: number;
  /** The host's own figure, where it knows the model's price. */
  usd?: number | undefined;
  /** The part of `cache_write` that is kept for an hour, which costs more. */
  hourWrites?: number | undefined;
  /** Whether the agent ended its turn with this response. */
  isFinal?: boolean | undefined;
  /** The PAN command that was running, and the phase that it was given. */
  command?: string | undefined;
  phase?: string | undefined;
}

/** The `agent` of a session's own responses. */
export const MAIN = 'main';
/** The `agent` of what a host asks for itself, such as to compact a conversation or choose a model. */
export const HOST = 'host';

export const TOKEN_KINDS = ['input', 'output', 'cache_read', 'cache_write'] as const;

export function tokensFrom(count: (kind: keyof Tokens) => number): Tokens {
  return Object.fromEntries(TOKEN_KINDS.map((kind) => [kind, count(kind)])) as unknown as Tokens;
}

export function sumTokens(parts: readonly { tokens: Tokens }[]): Tokens {
  return tokensFrom((kind) => sum(parts, ({ tokens }) => tokens[kind]));
}

export function countTokens(tokens: Tokens): number {
  return sum(TOKEN_KINDS, (kind) => tokens[kind]);
}

export function sum<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
