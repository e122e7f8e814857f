import { parseJsonl } from '@pan/store';
import { sumTokens, type Usage } from '@pan/usage';
import type { HostOutput, HostResult, RateLimit } from './host.ts';
import { rateLimitIn } from './usage/rate-limit.ts';

/** What a host's own output says of its session. */
interface Account extends Pick<HostResult, 'text' | 'session' | 'costUsd'> {
  /** Whether it reported an end. */
  ended: boolean;
  /** Why it stopped, if it reported a failure. */
  failure?: string | undefined;
  usage: Usage[];
  rateLimit?: RateLimit | undefined;
}

/** The objects among the lines. Hosts print warnings between them. */
export function eventsIn<Event>(lines: readonly string[]): Event[] {
  return parseJsonl(lines.join('\n')).records.filter((record) => record instanceof Object) as Event[];
}

/** A session is sound only if it reported an end and no failure, and exited with 0. */
export function conclude(title: string, { exitCode, stderr }: HostOutput, account: Account): HostResult {
  const { ended, failure, usage, rateLimit, ...rest } = account;
  // Usage that is not known is not zero.
  const outcome = { ...rest, ...(usage.length > 0 && { usage, tokens: sumTokens(usage) }) };
  if (failure === undefined && ended && exitCode === 0) return { ok: true, ...outcome };
  const ending = exitCode === null ? 'was stopped by a signal' : `exited with code ${exitCode}`;
  const error =
    failure === undefined
      ? `${title} ${ending}${ended ? '' : ' and gave no result'}. ${stderr.trim()}`.trim()
      : `${title} stopped: ${failure}`;
  // Standard error also tells of limits that the host got past, so only its last line counts.
  const cause = failure ?? (exitCode ? stderr.trim().split('\n').at(-1) : undefined) ?? '';
  return { ok: false, ...outcome, error, rateLimit: rateLimitIn(cause, rateLimit) };
}
