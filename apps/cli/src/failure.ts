import { asPanError } from '@pan/store';

export interface Failure {
  exitCode: number;
  error: { code: string; message: string; fix: string; file?: string; line?: number };
  text: string;
}

export const INTERRUPTED = 130;

/** Turns anything thrown into one message and an exit code. */
export function describeFailure(thrown: unknown, signal: AbortSignal): Failure {
  const { code, message, fix, file, line } = asPanError(thrown, signal);
  const place = file && !message.includes(file) ? `${[file, line].filter(Boolean).join(':')}: ` : '';
  return {
    exitCode: code === 'interrupted' ? INTERRUPTED : 2,
    error: { code, message, fix, file, line },
    text: `pan: ${place}${message}\n${fix}`,
  };
}
