import { PanError } from '@pan/store';
import type { ParseError } from 'jsonc-parser';
import { libraries } from '../libraries.ts';
import { LIMITS, tooLarge } from '../limits.ts';

const FIX = 'Make it one JSON object: no comments, no trailing commas, and double quotes around keys and text.';

export function parseObject(text: string, file: string): Record<string, unknown> {
  if (depthOf(text) > LIMITS.nesting) throw tooLarge(`it is nested more than ${LIMITS.nesting} deep`, file);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw syntaxError(text, file);
  }
  if (isObject(value)) return value;
  throw new PanError('invalid_config', `${file} does not hold a JSON object.`, { fix: FIX, file, line: 1 });
}

function depthOf(json: string): number {
  let [depth, deepest] = [0, 0];
  for (const [token] of json.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[[{}\]]/g)) {
    if (token === '[' || token === '{') deepest = Math.max(deepest, ++depth);
    else if (token.length === 1) depth--;
  }
  return deepest;
}

/** The errors of `JSON.parse` often give no place. */
function syntaxError(text: string, file: string): PanError {
  const { parse, printParseErrorCode } = libraries.jsonc();
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const [first] = errors;
  const line = lineAt(text, first?.offset ?? 0);
  const cause = first ? printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&') : 'invalid character';
  const message = `${file} is not valid JSON at line ${line}: ${cause.toLowerCase()}.`;
  return new PanError('invalid_config', message, { fix: FIX, file, line });
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function lineAt(text: string, offset: number): number | undefined {
  return offset < 0 ? undefined : text.slice(0, offset).split('\n').length;
}
