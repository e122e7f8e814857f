import { fileURLToPath } from 'node:url';
import type { Options } from 'tsup';

const tsconfig = fileURLToPath(new URL('tsconfig.json', import.meta.url));

/** A publishable library: ESM with declarations, dependencies left external. */
export function library(options: Options = {}): Options {
  return {
    entry: ['src/index.ts'],
    format: 'esm',
    target: 'node20',
    dts: !process.env.PAN_SKIP_TYPES && { compilerOptions: { customConditions: [], stripInternal: true } },
    clean: true,
    tsconfig,
    ...options,
  };
}

/** An executable: self-contained CommonJS, which Node starts faster than ESM. */
export function executable(options: Options): Options {
  return {
    format: 'cjs',
    target: 'node20',
    noExternal: [/./],
    inject: [fileURLToPath(new URL('scripts/import-meta.js', import.meta.url))],
    define: { 'import.meta.url': 'importMeta.url', 'import.meta.filename': '__filename' },
    minify: true,
    clean: true,
    tsconfig,
    esbuildOptions(esbuild) {
      esbuild.conditions = ['@pan/source'];
      esbuild.supported = { 'dynamic-import': false };
      esbuild.mainFields = ['module', 'main'];
    },
    ...options,
  };
}
