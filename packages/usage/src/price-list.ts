/** Dollars for a million tokens. Without a price of their own, cache reads and writes cost as much as input. */
export interface Rate {
  input: number;
  output: number;
  cache_read?: number | undefined;
  cache_write?: number | undefined;
  /** A request whose prompt is longer than `above` tokens costs this many times as much. */
  long?: { above: number; input: number; output: number } | undefined;
}

export const PRICES_DATE = '2027-01-02';

const OVER_272K = { above: 272_000, input: 2, output: 1.5 };
const OVER_200K = { above: 200_000, input: 2, output: 1.5 };

const rate = (input: number, output: number, cache_read?: number, cache_write?: number, long?: Rate['long']): Rate => ({
  input,
  output,
  cache_read,
  cache_write,
  long,
});

/**
 * Standard API prices, read on `PRICES_DATE`. Unless a line says otherwise they come from the catalogue that ships in
 * OpenCode 1.19.5, which is that of models.dev.
 */
export const PRICES: Readonly<Record<string, Rate>> = {
  // These two: what Claude Code 2.1.358 charges.
  'claude-opus-5-6': rate(4, 20, 0.2, 5),
  'claude-sonnet-5-6': rate(2, 10, 0.1, 2.5),
  'claude-fable-5-1': rate(10, 50, 0.25, 12.5),
  'claude-fable-5': rate(10, 50, 1, 12.5),
  'claude-opus-5-5': rate(4, 20, 0.2, 5),
  'claude-opus-5': rate(5, 25, 0.5, 6.25),
  'claude-opus-4-8': rate(5, 25, 0.5, 6.25),
  'claude-opus-4-7': rate(5, 25, 0.5, 6.25),
  'claude-opus-4-6': rate(5, 25, 0.5, 6.25),
  'claude-opus-4-5': rate(5, 25, 0.5, 6.25),
  'claude-sonnet-5-5': rate(2, 10, 0.1, 2.5),
  'claude-sonnet-5': rate(2, 10, 0.2, 2.5),
  'claude-sonnet-4-6': rate(3, 15, 0.3, 3.75),
  'claude-sonnet-4-5': rate(3, 15, 0.3, 3.75),
  'claude-haiku-5-5': rate(0.1, 0.5, 0.01, 0.125, { above: 100_000, input: 5, output: 5 }),
  'claude-haiku-4-5': rate(1, 5, 0.1, 1.25),

  // These two: their pages under developers.openai.com/api/docs/models.
  'gpt-6.3-astra': rate(8, 40, 0.4, 10, OVER_272K),
  'gpt-6.2-sol': rate(2, 10, 0.1, 2.5, OVER_272K),
  'gpt-6.1-sol': rate(2, 10, 0.1, 2.5, OVER_272K),
  'gpt-6.1-terra': rate(1, 5, 0.05, 1.25, OVER_272K),
  'gpt-6-astra': rate(10, 50, 1, 12.5, OVER_272K),
  'gpt-6-sol': rate(2, 10, 0.2, 2.5, OVER_272K),
  'gpt-6-luna': rate(0.1, 0.5, 0.01, 0.125, OVER_272K),
  'gpt-5.6-sol': rate(4, 20, 0.4, 5, OVER_272K),
  'gpt-5.6-terra': rate(2, 12, 0.2, 2.5, OVER_272K),
  'gpt-5.6-luna': rate(0.2, 1.2, 0.02, 0.25, OVER_272K),
  'gpt-5.5': rate(5, 30, 0.5, undefined, OVER_272K),
  'gpt-5.4': rate(2.5, 15, 0.25, undefined, OVER_272K),
  'gpt-5.4-mini': rate(0.75, 4.5, 0.075),
  'gpt-5.4-nano': rate(0.2, 1.25, 0.02),
  'gpt-5.3-codex': rate(1.75, 14, 0.175),
  'gpt-5.2': rate(1.75, 14, 0.175),
  'gpt-5.1': rate(1.25, 10, 0.125),
  'gpt-5': rate(1.25, 10, 0.125),
  'gpt-5-mini': rate(0.25, 2, 0.025),
  'gpt-4.1': rate(2, 8, 0.5),

  'gemini-4-argon': rate(2, 10, 0.1),
  'gemini-3.8-flash': rate(0.75, 3.75, 0.075),
  'gemini-3.7-flash': rate(0.75, 3.75, 0.075),
  'gemini-3.6-flash': rate(0.75, 3.75, 0.075),
  'gemini-3.5-flash': rate(1.5, 9, 0.15),
  'gemini-3.5-flash-lite': rate(0.3, 2.5, 0.03),
  'gemini-3.1-pro-preview': rate(2, 12, 0.2, undefined, OVER_200K),
  'gemini-3.1-pro-preview-customtools': rate(2, 12, 0.2, undefined, OVER_200K),
  'gemini-3.1-flash-lite': rate(0.25, 1.5, 0.025),
  'gemini-3-flash-preview': rate(0.5, 3, 0.05),
  'gemini-2.5-pro': rate(1.25, 10, 0.125, undefined, OVER_200K),
  'gemini-2.5-flash': rate(0.3, 2.5, 0.03),
  'gemini-2.5-flash-lite': rate(0.1, 0.4, 0.01),
};

/** The models that Claude Code 2.1.358 and Gemini CLI 0.72.0 take these names for. */
export const ALIASES: Readonly<Record<string, string>> = {
  opus: 'claude-opus-5-6',
  sonnet: 'claude-sonnet-5-6',
  haiku: 'claude-haiku-5-5',
  flash: 'gemini-3.8-flash',
  'flash-lite': 'gemini-3.5-flash-lite',
};
