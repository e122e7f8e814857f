import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { configSchema, VALIDATION } from '../../../packages/planning/src/config/schema.ts';
import type { Plugin } from './split.ts';

/** Loading ajv and compiling the schema of config.json take longer than most verbs, so the build does both. */
export const compileSchema: Plugin = {
  name: 'compile-schema',
  setup(build) {
    build.onLoad({ filter: /planning[/\\]src[/\\]config[/\\]validator\.ts$/ }, () => {
      const ajv = new Ajv({ ...VALIDATION, code: { source: true, esm: true } });
      const code = standalone.default(ajv, ajv.compile(configSchema));
      return { contents: `${code}\nexport const configValidator = () => validate;`, loader: 'js' };
    });
  },
};
