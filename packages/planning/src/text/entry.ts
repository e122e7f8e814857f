import { PanError } from '@pan/store';
import { LIMITS } from '../limits.ts';
import { oneLine } from './syntax.ts';

/** Text from a person or an agent, fit to be written on one line of a planning file. */
export function entryText(text: string, what: string): string {
  const line = oneLine(text);
  if (line === '') throw new PanError('usage', `The ${what} is empty.`, { fix: `Give the ${what} as text.` });
  if (line.length > LIMITS.entryLength) {
    throw new PanError('too_large', `The ${what} is longer than ${LIMITS.entryLength} characters.`, {
      fix: 'Keep the detail in a file of its own, and name that file here.',
    });
  }
  return line;
}
