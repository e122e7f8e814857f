import type { Sighting } from '../claim.ts';

/** A line in common proves nothing alone: one line can hold two faults. Lines go by their text, so they may move. */
export function placeBias(a: Sighting, b: Sighting): number {
  if (!bothCiteLines(a, b)) return 0.05;
  if (shareLine(a, b)) return 0.18;
  return a.quoted && b.quoted ? -0.3 : -0.05;
}

function linesOf({ quoted, pointed }: Sighting): string[] {
  return quoted ?? (pointed ? [pointed] : []);
}

export function shareLine(a: Sighting, b: Sighting): boolean {
  return linesOf(a).some((line) => linesOf(b).includes(line));
}

/** In one version of a file, the same words on different lines are the same mistake made twice. */
export function citesOtherLines(a: Sighting, b: Sighting): boolean {
  return a.content === b.content && placeBias(a, b) < -0.1 && a.line !== b.line;
}

export function bothCiteLines(a: Sighting, b: Sighting): boolean {
  return linesOf(a).length > 0 && linesOf(b).length > 0;
}
