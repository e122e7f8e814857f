import { PanError } from '@pan/store';
import type { Estate } from '../estate.ts';

export interface Call {
  estate: Estate;
  argument: string;
  /** A flag that takes no value has the empty text. */
  flags: Record<string, string | undefined>;
  signal: AbortSignal;
  progress(line: string): void;
}

export interface Command {
  /** Its name, at most one `<argument>`, and its flags. The parser reads them from here. */
  usage: string;
  summary: string;
  run(call: Call): Promise<{ ok: boolean; data: object; text: string }>;
}

export function required({ flags }: Call, flag: string): string {
  const value = flags[flag];
  if (value) return value;
  throw new PanError('usage', `--${flag} is missing.`, { fix: 'See `steward --help`.' });
}

/** With no `fallback`, the flag is required. */
export function numberIn(call: Call, flag: string, fallback?: number): number {
  if (call.flags[flag] === undefined && fallback !== undefined) return fallback;
  const given = required(call, flag);
  if (/^\d+(\.\d+)?$/.test(given)) return Number(given);
  throw new PanError('usage', `--${flag} cannot be ${JSON.stringify(given)}.`, { fix: 'Give a number, such as 5.' });
}
