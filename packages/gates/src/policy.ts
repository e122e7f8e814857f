/** How a project's tests are run, where it does not leave that to detection. */
export interface Policy {
  testCommand?: string;
  /** Where `testCommand` runs, relative to the repository's root. */
  testDir?: string;
  /** For one run of one suite. Ten minutes by default. */
  timeoutMs?: number;
  /** The project has no tests, on purpose. */
  noTests?: boolean;
}

export const DEFAULT_TIMEOUT_MS = 600_000;
