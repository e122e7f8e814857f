import { randomUUID } from 'node:crypto';
import { countTokens, HOST, listPrices, MAIN, sumTokens, type Tokens, tokensFrom, type Usage } from '@pan/usage';
import { invocationIn } from './command.ts';

export const UNKNOWN_MODEL = 'unknown';

/** One answer of a model. A host may write it down several times, under one id. */
export type Response = Omit<Usage, 'session' | 'requests'> & { id: string };

/** What a person, or PAN, told the session itself. */
export interface Prompt {
  at: string;
  text: string;
}

/** What a host says that one model used in a whole session. */
export type Total = Pick<Usage, 'model' | 'tokens' | 'usd'>;

/** Each response once, under the command that was last given before it. */
export function usageOf(session: string, responses: readonly Response[], prompts: readonly Prompt[]): Usage[] {
  const invocations = prompts.flatMap(({ at, text }) => {
    const invocation = invocationIn(text);
    return invocation ? { at, invocation } : [];
  });
  return [...new Map(responses.map(({ id, ...response }) => [id, response])).values()].map((response) => ({
    session,
    requests: 1,
    ...response,
    ...invocations.findLast(({ at }) => at <= response.at)?.invocation,
  }));
}

/** Adds the calls that show only in the host's totals, and shares out the host's own price. */
export function withTotals(session: string, usage: readonly Usage[], totals: readonly Total[]): Usage[] {
  const { at = new Date().toISOString(), command, phase } = usage.findLast(({ agent }) => agent === MAIN) ?? {};
  const totalled = totals.flatMap(({ model, tokens, usd }) => {
    const own = usage.filter((one) => one.model === model);
    const recorded = sumTokens(own);
    // The session went on after these totals were taken.
    if (countTokens(recorded) > countTokens(tokens)) return own;
    const rest = tokensFrom((kind) => Math.max(0, tokens[kind] - recorded[kind]));
    if (countTokens(rest) > 0 || (usd && own.length === 0)) {
      const agent = usage.length > 0 ? HOST : MAIN;
      own.push({ session, at, agent, model, tokens: rest, requests: 0, command, phase });
    }
    return usd === undefined ? own : shareOut(usd, own);
  });
  return [...totalled, ...usage.filter((one) => !totals.some(({ model }) => model === one.model))];
}

function shareOut(usd: number, usage: readonly Usage[]): Usage[] {
  const weightOf = (one: Usage): number => listPrices.price(one) || countTokens(one.tokens) || 1;
  const whole = usage.reduce((total, one) => total + weightOf(one), 0);
  return usage.map((one) => ({ ...one, usd: (usd * weightOf(one)) / whole }));
}

/** An id for a session of which the host kept no record, so that nothing else can book it. */
export function unrecordedSession(): string {
  return `unrecorded-${randomUUID()}`;
}

export function fromTotals(totals: readonly Total[]): Usage[] {
  return withTotals(unrecordedSession(), [], totals);
}

/** For hosts that count cached tokens as part of the prompt. */
export function splitPrompt(prompt = 0, output = 0, cache_read = 0, cache_write = 0): Tokens {
  return { input: Math.max(0, prompt - cache_read - cache_write), output, cache_read, cache_write };
}
