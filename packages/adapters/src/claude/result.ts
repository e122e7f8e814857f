import { parseJsonl } from '@pan/store';
import type { HostOutput, HostResult } from '../host.ts';

interface ResultLine {
  type: 'result';
  /** Reads `success` after an API error too, so it decides nothing. */
  subtype?: string;
  is_error?: boolean;
  terminal_reason?: string;
  result?: string;
  errors?: string[];
  /** Covers the whole session so far, agents included. */
  total_cost_usd?: number;
}

export function readResult({ lines, exitCode, stderr }: HostOutput): HostResult {
  // An agent that ends in the background wakes the session again, which then prints another result.
  const last = parseJsonl(lines.join('\n')).records.findLast(isResult);
  const ending = exitCode === null ? 'was stopped by a signal' : `exited with code ${exitCode}`;
  if (!last) return { ok: false, text: '', error: `Claude Code ${ending} and gave no result. ${stderr.trim()}`.trim() };

  const text = last.result ?? '';
  const outcome = { text, ...(last.total_cost_usd === undefined ? {} : { costUsd: last.total_cost_usd }) };
  if (last.is_error) {
    const detail = last.errors?.join(' ') || text;
    return { ok: false, ...outcome, error: `Claude Code stopped (${last.terminal_reason ?? last.subtype}): ${detail}` };
  }
  if (exitCode !== 0) return { ok: false, ...outcome, error: `Claude Code ${ending}. ${stderr.trim()}`.trim() };
  return { ok: true, ...outcome };
}

function isResult(record: unknown): record is ResultLine {
  return (record as Partial<ResultLine> | null)?.type === 'result';
}
