import { delimiter } from 'node:path';
import { testWith, toolchainPath } from '@pan/fixtures';
import { beforeEach, describe, vi } from 'vitest';
import { servesNodeTest } from '../mutation/node-test.ts';

describe.each([22, 24])('mutants on Node %d', (version) => {
  const toolchain = `node@${version}`;
  beforeEach(() => {
    vi.stubEnv('PATH', toolchainPath(`${toolchain}/bin`) + delimiter + process.env.PATH);
    return () => vi.unstubAllEnvs();
  });
  servesNodeTest(testWith(toolchain), version);
});
