import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';

const tests = '{apps,packages}/*/test';

function project(name: string, include: string[], exclude: string[], testTimeout: number, globalSetup: string[] = []) {
  return {
    extends: true as const,
    test: {
      name,
      include,
      exclude: [...configDefaults.exclude, ...exclude],
      testTimeout,
      hookTimeout: testTimeout,
      globalSetup,
      // Node reads extra certificates at every start, which doubles its cost. These tests start thousands, offline.
      env: name === 'unit' || name === 'toolchains' ? { NODE_EXTRA_CA_CERTS: '' } : {},
    },
  };
}

export default defineConfig({
  // Workspace packages resolve to their source, so a test never sees a stale build.
  ssr: { resolve: { conditions: ['@pan/source'] } },
  resolve: { alias: { '@pan/fixtures': fileURLToPath(new URL('fixtures/src/index.ts', import.meta.url)) } },
  test: {
    // Most tests wait on git or a test runner, so a worker for every core pays.
    maxWorkers: '100%',
    env: { PAN_HARNESS_CACHE: fileURLToPath(new URL('.hosts', import.meta.url)) },
    projects: [
      project('unit', [`${tests}/**/*.test.ts`, 'scripts/*.test.ts'], [`${tests}/{hosts,toolchains}/**`], 90_000),
      project('toolchains', [`${tests}/toolchains/**/*.test.ts`], [], 300_000),
      project('hosts', [`${tests}/hosts/**/*.test.ts`], [], 600_000),
      project('packaging', ['scripts/packaging/*.test.ts'], [], 600_000, ['scripts/packaging/registry.ts']),
    ],
  },
});
