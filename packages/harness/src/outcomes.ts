/** The product fell short. Like an error of `node:assert` or of `expect`, it fails a trial; any other error does not. */
export class Unmet extends Error {
  override readonly name = 'AssertionError';
}

/** This machine lacks something that the trial needs, so the trial is skipped. */
export class Unavailable extends Error {
  override readonly name = 'Unavailable';
}

// By name, since a scenario may come with its own copy of this package.
export function isUnmet(error: unknown): boolean {
  return error instanceof Object && ((error as Error).name === 'AssertionError' || 'matcherResult' in error);
}

export function messageOf(error: unknown): string {
  const { message, fix } = Object(error) as { message?: string; fix?: string };
  return [message ?? String(error), fix].filter(Boolean).join(' ');
}

const EXCERPT = 1_500;

/** The end of a long text, which is where a program says what went wrong. */
export function excerpt(text: string): string {
  const trimmed = text.trim();
  return trimmed.length > EXCERPT ? `…${trimmed.slice(-EXCERPT)}` : trimmed;
}
