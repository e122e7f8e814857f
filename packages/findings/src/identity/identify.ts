import type { Sighting } from '../claim.ts';
import type { Code } from '../code.ts';
import { assign } from './assign.ts';
import { candidatesIn, type Known } from './candidates.ts';
import { doubtsIn } from './doubt.ts';
import { type Kinship, kinship } from './kinship.ts';
import { CLASH } from './likeness.ts';
import { faultsIn, type Mentions } from './repeats.ts';
import { nameOf } from './symbols.ts';

/** One fault of a report: its mentions there, and the known fault that it is. */
export interface Identified<Fault> {
  sightings: Mentions;
  match?: Fault | undefined;
  /** The words alone do not show the match. */
  guessed?: true | undefined;
  /** The open faults that it may be as well as `match`. It stays on the record until all of them are closed. */
  rivals: Fault[];
}

export interface Circumstances {
  /** Shows renames. */
  code?: Code;
  /** The known faults that the same report shows to be mended. */
  mended?: ReadonlySet<string | undefined>;
}

/** The share of a report's other findings that must recall known ones, for it to be an earlier report told again. */
const RETOLD = 0.25;
/** One is enough if it lists as many faults as before in this many symbols, and in most that it names. */
const SAME_SHAPE = { symbols: 3, share: 0.75 };

/** Tells which of one report's findings are known. No two of them take the same known fault. */
export function identify<Fault extends Known>(
  report: readonly Sighting[],
  known: readonly Fault[],
  { code, mended }: Circumstances = {},
): Identified<Fault>[] {
  const candidatesFor = candidatesIn(known, report, code);
  const faults = faultsIn(report).map((sightings) => {
    const [seen] = sightings;
    const kin = new Map<Fault, Kinship>();
    for (const candidate of candidatesFor(seen)) {
      const found = kinship(seen, candidate, code);
      if (found) kin.set(candidate, found);
    }
    return { sightings, seen, kin, recalls: [...kin.values()].some(({ tie }) => tie !== 'same_symbol') };
  });
  const recalling = faults.filter(({ recalls }) => recalls).length;
  const listed = new Map<string, number>();
  for (const { seen } of faults) listed.set(symbolOf(seen), (listed.get(symbolOf(seen)) ?? 0) + 1);

  const asBefore = new Set(
    faults
      .filter(({ seen }) => listed.get(symbolOf(seen)) === lastListed(seen, candidatesFor(seen)))
      .map(({ seen }) => symbolOf(seen)),
  );
  const hasSameShape = asBefore.size >= Math.max(SAME_SHAPE.symbols, SAME_SHAPE.share * listed.size);

  const pairs = faults.map((fault) => {
    const others = recalling - Number(fault.recalls);
    const isRetold = others >= Math.max(1, hasSameShape ? 0 : RETOLD * (faults.length - 1));
    const isOneForOne = isRetold && asBefore.has(symbolOf(fault.seen));
    // The more of the report is told again, the likelier it is that odd words on a known line are a rewording too.
    const isWhole = others >= 2 && recalling === faults.length;
    const excused = isOneForOne ? (isWhole ? CLASH.kind : CLASH.outcome) : 0;
    const allowed = [...fault.kin].filter(([{ id, status = 'open' }, { tie, clash = 0 }]) => {
      if (tie === 'sure') return true;
      // A ruling was made on one fault, and a doubt must not put another under it.
      if (status !== 'open' && status !== 'fixed') return false;
      if (tie === 'alike') return true;
      if (mended?.has(id)) return false;
      return tie === 'same_line' ? clash <= excused : isOneForOne && status === 'open' && clash <= CLASH.outcome;
    });
    return [fault, new Map(allowed.map(([candidate, { weight }]) => [candidate, weight]))] as const;
  });
  const weights = new Map(pairs);
  const matches = assign(weights);
  const isSure = (fault: (typeof faults)[number]): boolean =>
    fault.kin.get(matches.get(fault) as Fault)?.tie === 'sure';
  const doubts = doubtsIn(weights, matches, isSure);
  return faults.map((fault) => {
    const match = matches.get(fault);
    const isGuess = match && (fault.seen.guessed || !isSure(fault));
    const rivals = doubts.get(fault)?.filter(({ status = 'open' }) => status === 'open') ?? [];
    return { sightings: fault.sightings, match, guessed: isGuess || undefined, rivals };
  });
}

function symbolOf({ file, symbol }: Pick<Sighting, 'file' | 'symbol'>): string {
  return `${file}\0${nameOf(symbol)}`;
}

/** How many faults of this symbol the latest report on it listed. */
function lastListed(seen: Sighting, candidates: readonly Known[]): number {
  const times = candidates
    .filter((candidate) => symbolOf(candidate) === symbolOf(seen))
    .map(({ sightings }) => sightings.at(-1)?.at)
    .sort();
  return times.filter((at) => at === times.at(-1)).length;
}
