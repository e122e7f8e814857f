import { familyOf, isBlocking, SEVERITIES, type Sighting } from '../claim.ts';
import type { Code } from '../code.ts';
import { hasLeft, type Known } from './candidates.ts';
import { ALIKE, CLASH, type Likeness, likeness, MUCH_ALIKE, wordingsOf } from './likeness.ts';
import { bothCiteLines, shareLine } from './place.ts';
import { sameSymbol } from './symbols.ts';

/** What speaks for a report being of a known fault. */
export interface Kinship {
  /** `sure` by id, key or words; `alike` by words and line together; else only the place is left to go by. */
  tie: 'sure' | 'alike' | 'same_line' | 'same_symbol';
  /** Decides between rivals. */
  weight: number;
  /** For a tie by place: the most that any wording has against it. */
  clash?: number;
}

export const BY_ID = 100;
const BY_KEY = 50;
const GRAVE_WORDS = 0.5;
/** A judge may call any other fault `logic`, `scope` or a name of its own. */
const DISTINCT = ['security', 'test_gap', 'performance', 'style'];

export function kinship(seen: Sighting, known: Known, code?: Code): Kinship | undefined {
  if (seen.file !== known.file && !seen.content) return undefined;
  if (seen.id !== undefined && seen.id === known.id) return { tie: 'sure', weight: BY_ID };
  if (seen.key !== known.key || !known.sightings.some((earlier) => sameKind(seen, earlier))) return undefined;
  if (seen.key !== undefined) return { tie: 'sure', weight: BY_KEY };
  const isSameSymbol = Boolean(seen.symbol && known.symbol && sameSymbol(seen.symbol, known.symbol));
  if (seen.symbol && known.symbol && !isSameSymbol && !hasLeft(known, code)) return undefined;

  const ours = wordingsOf(seen);
  const compare = (earlier: Sighting): Likeness[] =>
    wordingsOf(earlier).flatMap((theirs) => ours.map((wording) => likeness(wording, theirs)));
  // What may be of another fault says nothing of this one.
  const own = known.sightings.filter(({ shared }) => !shared);
  const rows = own.map(compare);
  // A guess vouches for no later report, or each wording would widen what the finding takes in.
  const anchors = rows.filter((_, at) => at === 0 || !own[at]?.guessed).flat();
  const all = rows.flat();
  // With no symbol in common, the words have the whole file to tell apart.
  const handicap = isSameSymbol ? 0 : 0.15;
  const best = Math.max(...anchors.map(({ score }) => score)) - handicap;
  const mean = all.reduce((sum, { score }) => sum + score, 0) / all.length;
  const gap = Math.min(...known.sightings.map((earlier) => severityGap(seen, earlier)));
  const isSameClass = familyOf(seen.class) === familyOf(known.class);
  const weight = Math.max(0.01, best + mean / 2 + (gap === 0 ? 0.05 : 0) + (isSameClass ? 0.05 : 0));

  const straysFromFirst = rows[0]?.every(({ clash }) => clash >= CLASH.kind) && best < MUCH_ALIKE;
  if (best >= ALIKE && !straysFromFirst) {
    const needed = isBlocking(seen) ? GRAVE_WORDS : ALIKE;
    const isSaid = (_: Sighting, at: number): boolean =>
      anchors.some(({ words, clash }, cell) => cell % ours.length === at && words >= needed && !clash);
    return { tie: ours.every(isSaid) ? 'sure' : 'alike', weight };
  }
  if (all.some(({ score }) => score >= 1)) return { tie: 'alike', weight: 1 + weight };

  const clash = Math.max(...all.map((one) => one.clash));
  if (gap <= 1 && known.sightings.some((earlier) => shareLine(seen, earlier)))
    return { tie: 'same_line', weight, clash };
  const isElsewhere = known.sightings.some((earlier) => bothCiteLines(seen, earlier));
  return gap === 0 && isSameSymbol && !isElsewhere ? { tie: 'same_symbol', weight, clash } : undefined;
}

export function sameKind(a: Pick<Sighting, 'class'>, b: Pick<Sighting, 'class'>): boolean {
  if (a.class === b.class) return true;
  const [ours, theirs] = [familyOf(a.class), familyOf(b.class)];
  return ours === theirs || !(DISTINCT.includes(ours) || DISTINCT.includes(theirs));
}

/** In steps, by what the judges said before any downgrade. */
export function severityGap(a: Sighting, b: Sighting): number {
  const rank = ({ severity, downgraded }: Sighting): number => SEVERITIES.indexOf(downgraded?.from ?? severity);
  return Math.abs(rank(a) - rank(b));
}
