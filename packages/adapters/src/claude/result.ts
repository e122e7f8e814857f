import { MAIN, type Usage } from '@pan/usage';
import type { HostOutput, HostResult, RateLimit } from '../host.ts';
import { conclude, eventsIn } from '../outcome.ts';
import { fromTotals, type Response, UNKNOWN_MODEL, unrecordedSession, usageOf } from '../usage/session.ts';
import { TITLE } from './layout.ts';
import { lostAgentIn } from './lost-agent.ts';
import { type ApiUsage, type Line, responseIn, sessionUsage, type Totals, tokensIn, totalsIn } from './usage.ts';

interface Event extends Totals {
  type: string;
  session_id?: string;
  model?: string;
  /** Reads `success` after an API error too, so it decides nothing. */
  subtype?: string;
  is_error?: boolean;
  terminal_reason?: string;
  api_error_status?: number;
  result?: string;
  errors?: string[];
  total_cost_usd?: number;
  usage?: ApiUsage;
  message?: Line['message'];
  parent_tool_use_id?: string | null;
  /** `resetsAt` is in seconds. */
  rate_limit_info?: { status: string; resetsAt?: number };
}

export function readResult(output: HostOutput): HostResult {
  const events = eventsIn<Event>(output.lines);
  // An agent that ends in the background wakes the session again, which then prints another result.
  const last = events.findLast(({ type }) => type === 'result');
  const session = events.find(({ session_id }) => session_id)?.session_id;
  const text = last?.result ?? '';
  const responses = printedResponses(events);
  const recorded = session && output.env ? sessionUsage(session, output.env, { totals: last, responses }) : undefined;
  return conclude(TITLE, output, {
    text,
    session,
    ended: last !== undefined,
    failure: last?.is_error
      ? `${last.errors?.join(' ') || text} (${last.terminal_reason ?? last.subtype})`
      : last && lostAgentIn(events),
    costUsd: last?.total_cost_usd,
    usage: recorded ?? (last ? printedUsage(events, last) : usageOf(unrecordedSession(), responses, [])),
    rateLimit: rateLimitOf(events, last),
  });
}

/** They are printed as they begin, so their output is counted short. */
function printedResponses(events: Event[]): Response[] {
  const timestamp = new Date().toISOString();
  return events.flatMap(({ type, message, parent_tool_use_id }, index) => {
    const known = message && { ...message, id: message.id ?? `${index}`, model: message.model ?? UNKNOWN_MODEL };
    return responseIn({ type, timestamp, message: known }, parent_tool_use_id ? 'agent' : MAIN);
  });
}

/** For a session without a transcript. */
function printedUsage(events: Event[], result: Event): Usage[] {
  const totals = totalsIn(result);
  const isItemised = Object.values(result.modelUsage ?? {}).some(({ costUSD }) => costUSD !== undefined);
  if (isItemised) return fromTotals(totals);
  const model = events.find((event) => event.model)?.model ?? UNKNOWN_MODEL;
  const [first = { model, tokens: tokensIn(result.usage) }, ...others] = totals;
  const usd = result.total_cost_usd;
  return fromTotals([{ ...first, usd }, ...others.map((total) => ({ ...total, usd: usd && 0 }))]);
}

function rateLimitOf(events: Event[], result: Event | undefined): RateLimit | undefined {
  const { status, resetsAt } = events.findLast(({ type }) => type === 'rate_limit_event')?.rate_limit_info ?? {};
  // A session can go on past a limit on paid usage, and then fail for another reason.
  const isCause = status === 'rejected' && (result?.api_error_status ?? 429) === 429 && !result?.errors?.length;
  if (isCause && resetsAt) return { resetsAt: new Date(resetsAt * 1000).toJSON() };
  return isCause || result?.api_error_status === 429 ? {} : undefined;
}
