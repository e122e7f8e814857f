import { PanError } from '@pan/store';

/** A file's content, or the reason why it could not be read. */
export type Read<T> =
  { file: string; value: T; error?: undefined } | { file: string; value?: undefined; error: PanError };

export function attempt<T>(file: string, read: () => T): Read<T> {
  try {
    return { file, value: read() };
  } catch (error) {
    if (error instanceof PanError) return { file, error };
    throw error;
  }
}

/** The content, for a caller that cannot go on without it. */
export function need<T>(read: Read<T>): T {
  if (read.error) throw read.error;
  return read.value;
}
