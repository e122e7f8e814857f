import type { Sighting } from '../claim.ts';
import { ideasIn, isFault } from './ideas.ts';

/** From this likeness on, two reports are of one fault. */
export const ALIKE = 0.3;
/** What it takes where something speaks against it, such as one judge having listed both. */
export const MUCH_ALIKE = 0.75;

const ideasBySighting = new WeakMap<Sighting, Set<string>>();

/** How surely two reports of one class and symbol describe one fault: their words, weighed by the lines they cite. */
export function likeness(a: Sighting, b: Sighting): number {
  if (a.summary === b.summary) return 1 + placeBias(a, b) - (citesOtherLines(a, b) ? 1 : 0);
  const [ours, theirs] = [ideasOf(a), ideasOf(b)];
  const shared = [...ours].filter((idea) => theirs.has(idea));
  const onlyOurs = [...ours].filter((idea) => !theirs.has(idea));
  const onlyTheirs = [...theirs].filter((idea) => !ours.has(idea));
  if (isContrast(a, b, onlyOurs, onlyTheirs)) return 0;
  const overlap = weight(shared) / (Math.sqrt(weight([...ours]) * weight([...theirs])) || 1);
  const namesOtherFault = !shared.some(isFault) && onlyOurs.some(isFault) && onlyTheirs.some(isFault);
  return overlap + placeBias(a, b) - (namesOtherFault ? 0.3 : 0);
}

/** The symbol's name is in any summary of a fault in it. */
function ideasOf(sighting: Sighting): Set<string> {
  const known = ideasBySighting.get(sighting);
  if (known) return known;
  const ideas = ideasIn(sighting.summary);
  for (const idea of ideasIn(sighting.symbol ?? '')) if (ideas.size > 1) ideas.delete(idea);
  ideasBySighting.set(sighting, ideas);
  return ideas;
}

function weight(ideas: readonly string[]): number {
  return ideas.reduce((sum, idea) => sum + (isFault(idea) ? 3 : 1), 0);
}

function placeBias(a: Sighting, b: Sighting): number {
  if (a.quoted && b.quoted) return a.quoted.some((line) => b.quoted?.includes(line)) ? 0.15 : -0.2;
  const linesOf = ({ quoted, pointed }: Sighting): string[] => quoted ?? (pointed ? [pointed] : []);
  return linesOf(a).some((line) => linesOf(b).includes(line)) ? 0.1 : 0;
}

/** In one version of a file, the same words on different lines are the same mistake made twice. */
function citesOtherLines(a: Sighting, b: Sighting): boolean {
  return a.content === b.content && placeBias(a, b) < 0 && a.line !== b.line;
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
