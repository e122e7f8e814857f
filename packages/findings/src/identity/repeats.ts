import type { Sighting } from '../claim.ts';
import { sameKind } from './kinship.ts';
import { likeness, MUCH_ALIKE } from './likeness.ts';
import { nameOf } from './symbols.ts';

/** One fault, as often as a report mentions it. */
export type Mentions = [Sighting, ...Sighting[]];

const MOST_ON_A_LINE = 20;

/** A judge that lists two findings means two faults, unless it all but repeats itself. */
export function faultsIn(report: readonly Sighting[]): Mentions[] {
  const byPlace = new Map<string, Mentions[]>();
  const faults: Mentions[] = [];
  for (const seen of report) {
    const place = [seen.file, seen.key ?? seen.line, nameOf(seen.symbol)].join('\0');
    const neighbours = byPlace.get(place) ?? [];
    const repeated = neighbours.find(([first]) => repeats(seen, first));
    if (repeated) repeated.push(seen);
    else {
      const fault: Mentions = [seen];
      faults.push(fault);
      byPlace.set(place, [...neighbours.slice(1 - MOST_ON_A_LINE), fault]);
    }
  }
  return faults;
}

function repeats(seen: Sighting, first: Sighting): boolean {
  if (seen.id !== undefined && seen.id === first.id) return true;
  return sameKind(seen, first) && (seen.key !== undefined || likeness(seen, first).score >= MUCH_ALIKE);
}
