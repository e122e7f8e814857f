import { cargo } from './cargo/index.ts';
import { go } from './go/index.ts';
import { gradle } from './gradle/index.ts';
import { jest } from './jest/index.ts';
import { maven } from './maven/index.ts';
import { mocha } from './mocha/index.ts';
import { nodeTest } from './node-test/index.ts';
import { pytest } from './pytest/index.ts';
import type { Runner } from './runner.ts';
import { vitest } from './vitest/index.ts';

/** Where two could run the same files, the earlier one is tried first. */
export const runners: readonly Runner[] = [vitest, jest, mocha, nodeTest, pytest, go, cargo, maven, gradle];

export function runnersNamed(names: readonly string[]): Runner[] {
  return runners.filter(({ name }) => names.includes(name));
}
