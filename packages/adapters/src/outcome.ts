import { parseJsonl } from '@pan/store';
import type { HostOutput, HostResult, Tokens } from './host.ts';

/** What a host's own output says of its session. */
interface Account extends Pick<HostResult, 'costUsd' | 'tokens'> {
  text: string;
  /** Whether it reported an end. */
  ended: boolean;
  /** Why it stopped, if it reported a failure. */
  failure?: string;
}

/** The objects among the lines. Hosts print warnings between them. */
export function eventsIn<Event>(lines: readonly string[]): Event[] {
  return parseJsonl(lines.join('\n')).records.filter((record) => record instanceof Object) as Event[];
}

/** A session is sound only if it reported an end and no failure, and exited with 0. */
export function conclude(title: string, { exitCode, stderr }: HostOutput, account: Account): HostResult {
  const { ended, failure, ...outcome } = account;
  if (failure !== undefined) return { ok: false, ...outcome, error: `${title} stopped: ${failure}` };
  if (ended && exitCode === 0) return { ok: true, ...outcome };
  const ending = exitCode === null ? 'was stopped by a signal' : `exited with code ${exitCode}`;
  const error = `${title} ${ending}${ended ? '' : ' and gave no result'}. ${stderr.trim()}`.trim();
  return { ok: false, ...outcome, error };
}

/** Undefined for no parts: usage that is not known is not zero. */
export function sumTokens(parts: Tokens[]): Tokens | undefined {
  if (parts.length === 0) return undefined;
  const sum = (kind: keyof Tokens): number => parts.reduce((total, part) => total + part[kind], 0);
  return { input: sum('input'), cached: sum('cached'), output: sum('output') };
}
