import type { Sighting } from '../claim.ts';
import { withoutMarked } from '../quotes.ts';
import { ideasIn, isFault } from './ideas.ts';
import { citesOtherLines, placeBias } from './place.ts';
import { VAGUE } from './vocabulary.ts';

/** From this score on, two reports are of one fault. */
export const ALIKE = 0.3;
/** What it takes where something speaks against it, such as one judge having listed both. */
export const MUCH_ALIKE = 0.75;

/** Only one of two reports is of a crash; they name different kinds of fault; both, or they contrast outright. */
export const CLASH = { outcome: 1, kind: 2, plain: 3 };

export interface Likeness {
  /** How much their words share, from 0 to about 1. */
  words: number;
  /** The same, weighed by the lines that they cite. */
  score: number;
  /** How much speaks for two faults, if anything does. */
  clash: number;
}

const readings = new WeakMap<Sighting, { summary: string[]; evidence: string[] }>();
const retellings = new WeakMap<Sighting, Sighting[]>();

/** A report in each of the wordings that its passes gave it. */
export function wordingsOf(seen: Sighting): Sighting[] {
  if (!seen.also) return [seen];
  const wordings = retellings.get(seen) ?? [seen, ...seen.also.map((summary) => ({ ...seen, summary }))];
  retellings.set(seen, wordings);
  return wordings;
}

/** How surely two reports of one symbol describe one fault. */
export function likeness(a: Sighting, b: Sighting): Likeness {
  if (a.summary === b.summary)
    return citesOtherLines(a, b)
      ? { words: 0, score: 0, clash: CLASH.plain }
      : { words: 1, score: 1 + placeBias(a, b), clash: 0 };
  const [ours, theirs] = [read(a), read(b)];
  const [shared, onlyOurs] = split(ours.summary, theirs.summary);
  const [, onlyTheirs] = split(theirs.summary, ours.summary);
  if (isContrast(a, b, onlyOurs, onlyTheirs)) return { words: 0, score: 0, clash: CLASH.plain };
  // What one says in its summary, the other may say in its evidence.
  const echoed =
    a.evidence === b.evidence ? [] : [...split(onlyOurs, theirs.evidence)[0], ...split(onlyTheirs, ours.evidence)[0]];
  const common = [...shared, ...echoed];
  const overlap =
    (weight(shared) + weight(echoed) / 2) / (Math.sqrt(weight(ours.summary) * weight(theirs.summary)) || 1);
  // Any two faults of a cart speak of the cart.
  const words = common.every((idea) => VAGUE.has(idea)) && overlap < MUCH_ALIKE ? overlap / 4 : overlap;
  const clash = clashOf(common, onlyOurs, onlyTheirs);
  return { words, score: words + placeBias(a, b) - (clash >= CLASH.kind ? 0.25 : 0), clash };
}

function clashOf(common: string[], ours: string[], theirs: string[]): number {
  if (common.some(isFault)) return 0;
  const [crash, other] = ours.includes('crash') ? [ours, theirs] : [theirs, ours];
  // A check that is missing may well end in a crash.
  const endsOtherwise = crash.includes('crash') && !common.includes('crash') && !other.includes('check');
  return (ours.some(isFault) && theirs.some(isFault) ? CLASH.kind : 0) + (endsOtherwise ? CLASH.outcome : 0);
}

function read(sighting: Sighting): { summary: string[]; evidence: string[] } {
  const { summary, evidence = '', symbol = '' } = sighting;
  const known = readings.get(sighting);
  if (known) return known;
  const ideas = ideasIn(summary);
  // The symbol's name is in any summary of a fault in it.
  for (const idea of ideasIn(symbol)) if (ideas.size > 1) ideas.delete(idea);
  const isBareCode = sighting.quoted !== undefined && withoutMarked(evidence) === evidence;
  const reading = { summary: [...ideas], evidence: isBareCode ? [] : [...ideasIn(withoutMarked(evidence))] };
  readings.set(sighting, reading);
  return reading;
}

/** The ideas that are among the others, and the rest. */
function split(ideas: readonly string[], others: readonly string[]): [string[], string[]] {
  return [ideas.filter((idea) => others.includes(idea)), ideas.filter((idea) => !others.includes(idea))];
}

function weight(ideas: readonly string[]): number {
  return ideas.reduce((sum, idea) => sum + (isFault(idea) ? 2.5 : VAGUE.has(idea) ? 0.6 : 1), 0);
}

/** One sentence with one thing swapped: "price is not checked" and "quantity is not checked". */
function isContrast(a: Sighting, b: Sighting, onlyA: string[], onlyB: string[]): boolean {
  if (onlyA.length === 0 || onlyB.length === 0) return false;
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  const swapped = ours.filter((word) => !theirs.includes(word)).length;
  const frame = ours.length - swapped;
  return onlyA.length === 1 && onlyB.length === 1 && swapped <= 2 && frame >= 2 && theirs.length - frame <= 2;
}

function wordsOf({ summary }: Sighting): string[] {
  return summary.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
