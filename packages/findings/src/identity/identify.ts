import { familyOf, isBlocking, type Sighting } from '../claim.ts';
import type { Code } from '../code.ts';
import { candidatesIn, hasLeft, type Known } from './candidates.ts';
import { ALIKE, likeness, linesOf, MUCH_ALIKE, SAME_LINE, shareLine } from './likeness.ts';
import { nameOf, sameSymbol } from './symbols.ts';

/** One fault of a report: its mentions there, and the known fault that it is. */
export interface Identified<Fault> {
  sightings: [Sighting, ...Sighting[]];
  match?: Fault;
}

const [BY_ID, BY_KEY] = [3, 2];
const MOST_ON_A_LINE = 20;

/** Tells which of one report's findings are known. No two of them take the same known fault. `code` shows renames. */
export function identify<Fault extends Known>(
  report: readonly Sighting[],
  known: readonly Fault[],
  code?: Code,
): Identified<Fault>[] {
  const faults = withoutRepeats<Fault>(report);
  const candidatesFor = candidatesIn(known, report, code);
  const pairs = faults.flatMap((fault) => {
    const [seen] = fault.sightings;
    const scored = candidatesFor(seen).map((candidate) => ({
      fault,
      seen,
      candidate,
      score: scoreOf(seen, candidate, code),
    }));
    return scored.filter(({ score }) => score >= SAME_LINE);
  });
  const retold = [...new Set(pairs.map(({ seen }) => seen))];
  const taken = new Set<Fault>();
  for (const { fault, seen, candidate, score } of pairs.sort((a, b) => b.score - a.score)) {
    if (fault.match || taken.has(candidate) || (score < ALIKE && !takesItsPlace(seen, candidate, retold))) continue;
    fault.match = candidate;
    taken.add(candidate);
  }
  return faults;
}

/** A report that retells faults on other lines, and has just one on this fault's, has put this one in new words. */
function takesItsPlace(seen: Sighting, { sightings, status = 'open' }: Known, retold: readonly Sighting[]): boolean {
  // A guess must not put a grave finding under a ruling that was made on another.
  if (isBlocking(seen) && status !== 'open' && status !== 'fixed') return false;
  const isThere = (other: Sighting): boolean =>
    other.file === seen.file && sightings.some((one) => shareLine(other, one));
  return (
    isThere(seen) &&
    retold.every((other) => other === seen || !isThere(other)) &&
    retold.some((other) => other !== seen && linesOf(other).length > 0)
  );
}

/** A judge that lists two findings means two faults, unless it all but repeats itself. */
function withoutRepeats<Fault>(report: readonly Sighting[]): Identified<Fault>[] {
  const byPlace = new Map<string, Identified<Fault>[]>();
  return report.flatMap((seen) => {
    const place = [seen.file, seen.key ?? seen.line, nameOf(seen.symbol)].join('\0');
    const neighbours = byPlace.get(place) ?? [];
    const repeated = neighbours.find(
      ({ sightings: [first] }) => scoreOf(seen, { ...first, sightings: [first] }) >= MUCH_ALIKE,
    );
    repeated?.sightings.push(seen);
    if (repeated) return [];
    const fault: Identified<Fault> = { sightings: [seen] };
    byPlace.set(place, [...neighbours.slice(1 - MOST_ON_A_LINE), fault]);
    return fault;
  });
}

function scoreOf(seen: Sighting, known: Known, code?: Code): number {
  if (seen.file !== known.file && !seen.content) return 0;
  if (seen.id !== undefined && seen.id === known.id) return BY_ID;
  if (seen.key !== known.key || (seen.class !== known.class && familyOf(seen.class) !== familyOf(known.class)))
    return 0;
  if (seen.key !== undefined) return BY_KEY;
  const isSameSymbol = seen.symbol && known.symbol && sameSymbol(seen.symbol, known.symbol);
  if (seen.symbol && known.symbol && !isSameSymbol && !hasLeft(known, code)) return 0;
  const best = Math.max(...known.sightings.map((earlier) => likeness(seen, earlier)));
  // With no symbol in common, the words have the whole file to tell apart.
  return isSameSymbol ? best : best - 0.15;
}
