import { bySeverity, familyOf, type Sighting } from './claim.ts';
import { assign } from './identity/assign.ts';
import { candidatesIn, type Known } from './identity/candidates.ts';
import { BY_ID, sameKind, severityGap } from './identity/kinship.ts';
import { ALIKE, likeness } from './identity/likeness.ts';
import { shareLine } from './identity/place.ts';
import { faultsIn } from './identity/repeats.ts';
import { sameSymbol } from './identity/symbols.ts';

/** One fault, and the passes that saw it. */
export interface Ballot extends Known {
  /** In the order of the passes. `pass` is the index of one. */
  votes: { pass: number; seen: Sighting }[];
}

/** Sorts what the passes saw into faults. Passes that cite one place agree, unless they show that they do not. */
export function ballotsOf(passes: readonly (readonly Sighting[])[]): Ballot[] {
  const ballots: Ballot[] = [];
  // The fullest report goes first, since one that lists two faults shows that they are two.
  for (const [pass, report] of [...passes.entries()].sort(([, a], [, b]) => b.length - a.length)) {
    const faults = faultsIn(report).map((mentions) => mentions.sort(bySeverity)[0]);
    const candidatesFor = candidatesIn(ballots, faults, undefined);
    const weightsFor = (seen: Sighting): Map<Ballot, number> =>
      new Map(candidatesFor(seen).map((ballot) => [ballot, agreement(seen, ballot)]));
    const matches = assign(new Map(faults.map((seen) => [seen, weightsFor(seen)])));
    for (const seen of faults) {
      const ballot = matches.get(seen) ?? { ...seen, sightings: [], votes: [] };
      if (ballot.votes.length === 0) ballots.push(ballot);
      ballot.id ??= seen.id;
      ballot.sightings = [...ballot.sightings, seen];
      ballot.votes = [...ballot.votes, { pass, seen }].sort((a, b) => a.pass - b.pass);
    }
  }
  return ballots;
}

/** A ballot as one finding: its gravest vote, with the others' words. */
export function findingOf({ votes }: Ballot): Sighting {
  const all = votes.map(({ seen }) => seen).sort(bySeverity);
  const gravest = all[0] as Sighting;
  const also = [...new Set(all.map(({ summary }) => summary))].slice(1);
  const security = all.find((seen) => familyOf(seen.class) === 'security');
  return { ...gravest, class: (security ?? gravest).class, also: also.length > 0 ? also : undefined };
}

/** For a fault that one pass saw, the other ballots in which a pass may have meant it. */
export function rivalsIn(ballots: readonly Ballot[]): (lone: Ballot) => Ballot[] {
  const candidatesFor = candidatesIn(ballots, ballots.map(findingOf), undefined);
  return (lone) => {
    const [{ pass, seen }] = lone.votes as [Ballot['votes'][number]];
    return candidatesFor(seen).filter(({ votes }) => {
      const own = votes.find((vote) => vote.pass === pass)?.seen;
      const isClearlyOther = (other: Sighting): boolean =>
        own !== undefined && likeness(other, own).words - likeness(other, seen).words >= ALIKE;
      return votes.some((vote) => vote.pass !== pass && nearness(seen, vote.seen) && !isClearlyOther(vote.seen));
    });
  };
}

/** Zero if the finding is not a vote for the ballot. */
function agreement(seen: Sighting, { id, sightings }: Ballot): number {
  if (seen.id !== undefined && id !== undefined) return seen.id === id ? BY_ID : 0;
  const pairs = sightings.map((other) => {
    const { score, clash } = likeness(seen, other);
    const near = nearness(seen, other);
    const isAkin = sameKind(seen, other);
    const isAlike =
      near === 'line' ? score >= ALIKE : isAkin && !inOtherSymbols(seen, other) && score >= (near ? ALIKE : 0.45);
    const isThere = near === 'line' || (near === 'symbol' && isAkin && severityGap(seen, other) <= 1);
    return { isAlike, isThere, clash, weight: Math.max(0.01, score + (isAkin ? 0.1 : 0)) };
  });
  const agrees =
    pairs.some(({ isAlike }) => isAlike) || (pairs.some(({ isThere }) => isThere) && !pairs.some(({ clash }) => clash));
  return agrees ? Math.max(...pairs.map(({ weight }) => weight)) : 0;
}

/** Whether two passes over one version of a file cite one line, or one symbol and nothing that sets them apart. */
function nearness(a: Sighting, b: Sighting): 'line' | 'symbol' | undefined {
  if (a.file !== b.file) return undefined;
  const distance = a.line && b.line ? Math.abs(a.line - b.line) : undefined;
  if (distance === 0) return 'line';
  // Two functions may hold the same line.
  if (shareLine(a, b)) return inOtherSymbols(a, b) && (distance ?? 0) > 1 ? undefined : 'line';
  const isSameSymbol = a.symbol && b.symbol && sameSymbol(a.symbol, b.symbol);
  return isSameSymbol && !(a.quoted && b.quoted) && (distance ?? 0) <= 2 ? 'symbol' : undefined;
}

function inOtherSymbols(a: Sighting, b: Sighting): boolean {
  return Boolean(a.symbol && b.symbol && !sameSymbol(a.symbol, b.symbol));
}
