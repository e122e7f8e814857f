import { PanError } from './error.ts';

/** The value, if it is a whole number in the range. Otherwise a usage error that names it. */
export function wholeNumber(name: string, value: number, { min = 0, max = Infinity } = {}): number {
  if (Number.isSafeInteger(value) && value >= min && value <= max) return value;
  const range = max === Infinity ? `, ${min} or more` : ` from ${min} to ${max}`;
  throw new PanError('usage', `${name} cannot be ${value}.`, { fix: `Give a whole number${range}.` });
}
