import { familyOf, type Sighting } from '../claim.ts';
import type { Code } from '../code.ts';
import { ALIKE, likeness, MUCH_ALIKE } from './likeness.ts';

/** A fault that was reported before. */
export interface Known extends Pick<Sighting, 'id' | 'class' | 'file' | 'symbol' | 'key'> {
  sightings: readonly Sighting[];
}

/** One fault of a report: its mentions there, and the known fault that it is. */
export interface Identified<Fault> {
  sightings: [Sighting, ...Sighting[]];
  match?: Fault;
}

/** Tells which of one report's findings are known. No two of them take the same known fault. `code` shows renames. */
export function identify<Fault extends Known>(
  report: readonly Sighting[],
  known: readonly Fault[],
  code?: Code,
): Identified<Fault>[] {
  const faults = withoutRepeats<Fault>(report, code);
  const candidatesFor = indexOf(known, report);
  const pairs = faults.flatMap((fault) =>
    candidatesFor(fault.sightings[0]).flatMap((candidate) => {
      const score = scoreOf(fault.sightings[0], candidate, code);
      return score >= ALIKE ? { fault, candidate, score } : [];
    }),
  );
  const taken = new Set<Fault>();
  for (const { fault, candidate } of pairs.sort((a, b) => b.score - a.score)) {
    if (fault.match || taken.has(candidate)) continue;
    fault.match = candidate;
    taken.add(candidate);
  }
  return faults;
}

/** A judge that lists two findings means two faults, unless it all but repeats itself. */
function withoutRepeats<Fault>(report: readonly Sighting[], code?: Code): Identified<Fault>[] {
  const byFile = new Map<string | undefined, Identified<Fault>[]>();
  return report.flatMap((seen) => {
    const neighbours = byFile.get(seen.file) ?? [];
    byFile.set(seen.file, neighbours);
    const repeated = neighbours.find(
      ({ sightings, sightings: [first] }) =>
        (seen.key !== undefined || first.line === seen.line) &&
        scoreOf(seen, { ...first, sightings }, code) >= MUCH_ALIKE,
    );
    repeated?.sightings.push(seen);
    if (repeated) return [];
    neighbours.push({ sightings: [seen] });
    return neighbours.slice(-1);
  });
}

/** The faults in the same file, and those that may have moved there. One pass over the ledger finds them all. */
function indexOf<Fault extends Known>(
  known: readonly Fault[],
  report: readonly Sighting[],
): (seen: Sighting) => Fault[] {
  const groupsOf = ({ id, file, symbol }: Omit<Known, 'sightings'>): string[] => [
    `file ${file}`,
    `symbol ${nameOf(symbol)}`,
    ...(id ? [`id ${id}`] : []),
  ];
  const groups = new Map(report.flatMap(groupsOf).map((group) => [group, [] as Fault[]]));
  for (const fault of known) for (const group of groupsOf(fault)) groups.get(group)?.push(fault);
  return (seen) => [...new Set(groupsOf(seen).flatMap((group) => groups.get(group) ?? []))];
}

function scoreOf(seen: Sighting, known: Known, code?: Code): number {
  if (seen.id !== undefined && seen.id === known.id && (seen.file === known.file || hasLeft(known, code))) return 3;
  if (seen.key !== known.key) return 0;
  if (seen.file !== known.file && !(seen.content && hasLeft(known, code))) return 0;
  if (familyOf(seen.class) !== familyOf(known.class)) return 0;
  if (seen.key !== undefined) return 2;
  const isSameSymbol = !seen.symbol || !known.symbol || sameSymbol(seen.symbol, known.symbol);
  if (!isSameSymbol && !hasLeft(known, code)) return 0;
  const best = Math.max(...known.sightings.map((earlier) => likeness(seen, earlier)));
  // With no symbol in common, the words have the whole file to tell apart.
  return seen.symbol && known.symbol && isSameSymbol ? best : best - 0.15;
}

/** Whether the fault's file or symbol is gone, as after a rename. */
function hasLeft({ file, symbol, sightings }: Known, code?: Code): boolean {
  const content = sightings.at(-1)?.content;
  if (!code || !file || !content) return false;
  const words = code
    .read(file)
    ?.toLowerCase()
    .split(/[^\w$]+/);
  return !words || (/^[\w$]+$/.test(nameOf(symbol)) && !words.includes(nameOf(symbol)));
}

function partsOf(symbol = ''): string[] {
  return symbol
    .toLowerCase()
    .replace(/^(?:async |export )*(?:function|def|fn|func|class|method) |\([^()]*\)$|`/g, '')
    .split(/[.#:]+/)
    .filter((part) => part !== 'prototype' && part !== '');
}

function nameOf(symbol: string | undefined): string {
  return symbol === undefined || /^\w+$/.test(symbol) ? (symbol ?? '').toLowerCase() : (partsOf(symbol).at(-1) ?? '');
}

/** `Cart.clear()` is `clear`, and is not `Wishlist.clear`. */
function sameSymbol(a: string, b: string): boolean {
  if (nameOf(a) !== nameOf(b)) return false;
  const [ours, theirs] = [partsOf(a).at(-2), partsOf(b).at(-2)];
  return !ours || !theirs || ours === theirs;
}
