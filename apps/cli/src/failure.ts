import { ioFailure, PanError } from '@pan/store';

export interface Failure {
  exitCode: number;
  error: { code: string; message: string; fix: string; file?: string; line?: number };
  text: string;
}

const INTERRUPTED = 130;

/** Turns anything thrown into one message and an exit code. */
export function describeFailure(thrown: unknown, signal: AbortSignal): Failure {
  const error: Failure['error'] = signal.aborted
    ? { code: 'interrupted', message: 'Interrupted.', fix: 'Run the command again when you are ready.' }
    : explain(thrown);
  const place =
    error.file && !error.message.includes(error.file) ? `${[error.file, error.line].filter(Boolean).join(':')}: ` : '';
  return { exitCode: signal.aborted ? INTERRUPTED : 2, error, text: `pan: ${place}${error.message}\n${error.fix}` };
}

function explain(thrown: unknown): Failure['error'] {
  const expected = thrown instanceof PanError ? thrown : ioFailure(thrown);
  if (expected) {
    const { code, message, fix, file, line } = expected;
    return { code, message, fix, file, line };
  }
  const { message, stack } = thrown as Error;
  return {
    code: 'internal_error',
    message: String(message ?? thrown),
    fix: `This is a bug in PAN. Please report it with:\n${stack}`,
  };
}
