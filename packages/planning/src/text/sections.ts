import type { Draft } from './draft.ts';
import type { Line } from './outline.ts';

/** The last line of a section that is more than a blank or a rule. */
export function lastFilled(draft: Draft, heading: Line, body: readonly Line[]): number {
  return (body.findLast(({ number }) => !/^\s*(---+\s*)?$/.test(draft.line(number))) ?? heading).number;
}
