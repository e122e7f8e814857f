/** Source of a pattern for `3`, `12A` and `03.1.2`. */
export const PHASE_ID = String.raw`\d+(?:[A-Za-z](?![A-Za-z]))?(?:\.\d+)*`;

const WHOLE_ID = new RegExp(`^(?:phase\\s*)?(${PHASE_ID})$`, 'i');

/** The one spelling of an id: `03.01` gives `3.1`. Undefined if the text is not a phase id. */
export function normalisePhaseId(text: string): string | undefined {
  const id = WHOLE_ID.exec(text.trim())?.[1];
  return id && canonical(id);
}

/** As `normalisePhaseId`, for text that matched `PHASE_ID`. */
export function canonical(id: string): string {
  return id.replace(/\b0+(?=\d)/g, '').toUpperCase();
}

/** The spelling on disk: `3.1` gives `03.1`. */
export function padPhaseId(id: string): string {
  if (/^[1-9]\d+$/.test(id)) return id;
  return canonical(id).replace(/^\d(?!\d)/, '0$&');
}

/** Numeric in each segment, so that 4 < 4.2 < 4.10 < 4A < 5. */
export function comparePhaseIds(a: string, b: string): number {
  const whole = Number.parseInt(a, 10) - Number.parseInt(b, 10);
  if (whole) return whole;
  const [left, right] = [segments(a), segments(b)];
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const difference = (left[index] ?? -1) - (right[index] ?? -1);
    if (difference !== 0) return difference;
  }
  return 0;
}

function segments(id: string): number[] {
  const [first = '', ...rest] = id.toUpperCase().split('.');
  return [Number.parseInt(first, 10), /[A-Z]/.exec(first)?.[0].charCodeAt(0) ?? 0, ...rest.map(Number)];
}

/** Ideas are parked as 999, 999.1 and so on. */
export function isBacklogId(id: string): boolean {
  return /^999(?!\d)/.test(id);
}
