export function requireCount(name: string, value: number, { min = 0, max = Number.MAX_SAFE_INTEGER } = {}): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
  throw new RangeError(`${name} must be a whole number ${range}, but is ${shown(value)}.`);
}

export function requireRate(name: string, value: number): void {
  if (typeof value === 'number' && value >= 0 && value <= 1) return;
  throw new RangeError(`${name} must be a number from 0 to 1, but is ${shown(value)}.`);
}

export function requireOpenRate(name: string, value: number): void {
  if (typeof value === 'number' && value > 0 && value < 1) return;
  throw new RangeError(`${name} must be a number above 0 and below 1, but is ${shown(value)}.`);
}

function shown(value: unknown): string {
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}
