import type { ValidateFunction } from 'ajv';
import { libraries } from '../libraries.ts';
import { configSchema, VALIDATION } from './schema.ts';

let validate: ValidateFunction | undefined;

/** Compiled on first use. The CLI's build compiles it ahead of time, and puts that in place of this file. */
export function configValidator(): ValidateFunction {
  validate ??= new (libraries.ajv().Ajv)(VALIDATION).compile(configSchema);
  return validate;
}
