import { PanError } from './error.ts';
import { ioFailure } from './io-failure.ts';

/** Whatever was thrown, in words for a person. After an abort, that is the cause of any failure. */
export function asPanError(thrown: unknown, signal?: AbortSignal): PanError {
  const { syscall, message = String(thrown), stack }: NodeJS.ErrnoException = Object(thrown);
  if (signal?.aborted) {
    return new PanError('interrupted', 'Interrupted.', { fix: 'Run the command again when you are ready.' });
  }
  if (thrown instanceof PanError) return thrown;
  if (syscall === 'uv_cwd') {
    return new PanError('no_such_folder', 'The working folder has been deleted.', {
      fix: 'Change to a folder of your project.',
    });
  }
  const fix = `This is a bug in PAN. Please report it with:\n${stack}`;
  return ioFailure(thrown) ?? new PanError('internal_error', message, { fix, cause: thrown });
}
