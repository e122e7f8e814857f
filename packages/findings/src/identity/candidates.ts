import type { Sighting } from '../claim.ts';
import type { Code } from '../code.ts';
import { mentions, nameOf } from './symbols.ts';

/** A fault that was reported before. */
export interface Known extends Pick<Sighting, 'id' | 'class' | 'file' | 'symbol' | 'key' | 'summary'> {
  sightings: readonly (Sighting & { at?: string })[];
  status?: string;
}

// Rewordings are sought among this many of the latest faults of one file or symbol, so that the work stays linear.
const MOST_COMPARED = 100;

/** For each finding of a report, the known faults that it may be. One pass over the ledger finds them all. */
export function candidatesIn<Fault extends Known>(
  known: readonly Fault[],
  report: readonly Sighting[],
  code: Code | undefined,
): (seen: Sighting) => Fault[] {
  const groups = new Map(
    report.flatMap((seen) => [...placesOf(seen), formerly(seen)]).map((group) => [group, [] as Fault[]]),
  );
  const files = new Set(report.map(({ file }) => file));
  const names = new Set(report.map(({ symbol }) => nameOf(symbol)));
  for (const fault of known) {
    if (files.has(fault.file)) for (const place of placesOf(fault)) groups.get(place)?.push(fault);
    if (names.has(nameOf(fault.symbol)) && hasLeft(fault, code)) groups.get(formerly(fault))?.push(fault);
  }
  return (seen) => [
    ...new Set([...placesOf(seen), formerly(seen)].flatMap((group) => groups.get(group)?.slice(-MOST_COMPARED) ?? [])),
  ];
}

/** Whether the fault's file is gone, or its symbol from the file, as after a rename. */
export function hasLeft({ file, symbol, sightings }: Known, code: Code | undefined): boolean {
  const last = sightings.at(-1);
  if (!code || !file || !last?.content) return false;
  const text = code.read(file);
  return text === undefined || (last.symbolFound === true && !mentions(text, symbol));
}

function placesOf({ id, file, symbol, key, summary }: Omit<Known, 'sightings'>): string[] {
  const exact = [`${file}\0says ${key ?? summary}`, ...(id ? [id] : [])];
  return key === undefined ? [...exact, `${file}\0`, `${file}\0in ${nameOf(symbol)}`] : exact;
}

function formerly({ symbol, key }: Pick<Known, 'symbol' | 'key'>): string {
  return `\0${key ?? nameOf(symbol)}`;
}
