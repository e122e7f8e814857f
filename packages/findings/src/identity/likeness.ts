import type { Sighting } from '../claim.ts';
import { withoutMarked } from '../quotes.ts';
import { ideasIn, isFault } from './ideas.ts';
import { VAGUE } from './vocabulary.ts';

/** From this likeness on, two reports are of one fault. */
export const ALIKE = 0.3;
/** What it takes where something speaks against it, such as one judge having listed both. */
export const MUCH_ALIKE = 0.75;
/** What citing one line gives, if the words neither agree nor disagree. */
export const SAME_LINE = 0.18;

const readings = new WeakMap<Sighting, { summary: string[]; evidence: string[] }>();

/** How surely two reports of one class and symbol describe one fault: their words, weighed by the lines they cite. */
export function likeness(a: Sighting, b: Sighting): number {
  if (a.summary === b.summary) return 1 + placeBias(a, b) - (citesOtherLines(a, b) ? 1 : 0);
  const [ours, theirs] = [read(a), read(b)];
  const [shared, onlyOurs] = split(ours.summary, theirs.summary);
  const [, onlyTheirs] = split(theirs.summary, ours.summary);
  if (isContrast(a, b, onlyOurs, onlyTheirs)) return 0;
  // What one says in its summary, the other may say in its evidence.
  const echoed =
    a.evidence === b.evidence ? [] : [...split(onlyOurs, theirs.evidence)[0], ...split(onlyTheirs, ours.evidence)[0]];
  const overlap =
    (weight(shared) + weight(echoed) / 2) / (Math.sqrt(weight(ours.summary) * weight(theirs.summary)) || 1);
  const namesOtherFault = ![...shared, ...echoed].some(isFault) && onlyOurs.some(isFault) && onlyTheirs.some(isFault);
  return overlap + placeBias(a, b) - (namesOtherFault ? 0.25 : 0);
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

/** A line in common is never enough alone: one line can hold two faults. */
function placeBias(a: Sighting, b: Sighting): number {
  if (linesOf(a).length === 0 || linesOf(b).length === 0) return 0.05;
  if (shareLine(a, b)) return SAME_LINE;
  return a.quoted && b.quoted ? -0.3 : -0.05;
}

export function linesOf({ quoted, pointed }: Sighting): string[] {
  return quoted ?? (pointed ? [pointed] : []);
}

export function shareLine(a: Sighting, b: Sighting): boolean {
  return linesOf(a).some((line) => linesOf(b).includes(line));
}

/** In one version of a file, the same words on different lines are the same mistake made twice. */
function citesOtherLines(a: Sighting, b: Sighting): boolean {
  return a.content === b.content && placeBias(a, b) < -0.1 && a.line !== b.line;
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
