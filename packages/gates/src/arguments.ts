import { inspect } from 'node:util';
import { PanError } from '@pan/store';

/** What a value has to be, in words and as a test. */
export type Shape = readonly [wanted: string, fits: (value: unknown) => boolean];

export const TEXT: Shape = ['a string', (value) => typeof value === 'string'];
export const FUNCTION: Shape = ['a function', (value) => typeof value === 'function'];
export const LIST: Shape = ['an array', Array.isArray];
export const OBJECT: Shape = ['an object', (value) => Object.prototype.toString.call(value) === '[object Object]'];

export function optional([wanted, fits]: Shape): Shape {
  return [wanted, (value) => value === undefined || fits(value)];
}

export function oneOf(choices: readonly string[]): Shape {
  return [`one of ${choices.join(', ')}`, (value) => choices.includes(value as string)];
}

/** Types do not reach a caller who writes JavaScript. */
export function demand(name: string, value: unknown, [wanted, fits]: Shape): void {
  if (fits(value)) return;
  const isPromise = value instanceof Promise;
  const given = isPromise ? 'a promise' : inspect(value, { depth: 0, maxStringLength: 80, breakLength: Infinity });
  const fix = isPromise ? 'Await it first.' : typeof value === 'function' ? 'Call it first.' : `Pass ${wanted}.`;
  throw new PanError('bad_argument', `Expected ${name} to be ${wanted}, but it is ${given}.`, { fix });
}

export function demandFields(name: string, value: unknown, fields: Record<string, Shape>): void {
  demand(name, value, OBJECT);
  for (const [key, shape] of Object.entries(fields))
    demand(`\`${key}\` of ${name}`, Reflect.get(value as object, key), shape);
}
