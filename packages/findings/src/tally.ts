import { bySeverity, type Declined, familyOf, isBlocking, type Resolution, type Sighting } from './claim.ts';
import type { Code } from './code.ts';
import type { Finding } from './findings.ts';
import type { Known } from './identity/candidates.ts';
import { identify } from './identity/identify.ts';

/** One fresh look at a change. */
export interface Pass {
  findings: readonly Sighting[];
  resolutions: readonly Resolution[];
  declined: readonly Declined[];
  /** The other host that made it, if one did. */
  lane?: string | undefined;
}

export interface Tally {
  /** Those with `referred` are for the meta-reviewer and then a person. */
  findings: Sighting[];
  outvoted: Sighting[];
  resolutions: Resolution[];
  declined: Declined[];
}

interface Ballot extends Known {
  isOpen: boolean;
  votes: { pass: Pass; seen: Sighting }[];
}

export const PASSES = 3;

/**
 * Keeps what two passes saw. With fewer than three passes nothing can be outvoted. Neither can a security finding,
 * or what only another host saw: those are referred.
 */
export function tally(passes: readonly Pass[], known: readonly Finding[], code: Code): Tally {
  const quorum = passes.filter(({ lane }) => !lane).length >= PASSES ? 2 : 1;
  const lanes = passes.flatMap(({ lane }) => lane ?? []);
  const result: Tally = { findings: [], outvoted: [], resolutions: [], declined: declinedIn(passes) };
  for (const ballot of ballotsOf(passes, known, code)) {
    const [gravest] = ballot.votes.map(({ seen }) => seen).sort(bySeverity);
    if (!gravest) continue;
    const referred = referral(ballot, gravest, lanes);
    const isKept = ballot.votes.length >= quorum || ballot.isOpen || referred !== undefined;
    result[isKept ? 'findings' : 'outvoted'].push({ ...gravest, id: ballot.id, referred });
  }
  const reported = new Set(result.findings.map(({ id }) => id));
  const answered = new Set(passes.flatMap((pass) => pass.resolutions.map(({ id }) => id)));
  const ids = [...answered].filter((id) => !reported.has(id) && known.some((finding) => finding.id === id));
  return { ...result, resolutions: ids.map((id) => agreedAnswer(id, passes, quorum)) };
}

function ballotsOf(passes: readonly Pass[], known: readonly Finding[], code: Code): Ballot[] {
  const ballots: Ballot[] = known.map((finding) => ({ ...finding, isOpen: finding.status === 'open', votes: [] }));
  for (const pass of passes) {
    for (const { sightings, match } of identify(pass.findings, ballots, code)) {
      const [seen] = sightings.sort(bySeverity);
      const ballot = match ?? { ...seen, id: undefined, isOpen: false, sightings: [], votes: [] };
      if (!match) ballots.push(ballot);
      ballot.sightings = [...ballot.sightings, ...sightings];
      ballot.votes.push({ pass, seen });
    }
  }
  return ballots;
}

function referral({ votes, isOpen }: Ballot, seen: Sighting, lanes: readonly string[]): string | undefined {
  const sawIt = votes.map(({ pass }) => pass.lane);
  if (isOpen) return undefined;
  if (!sawIt.includes(undefined)) return `Only ${sawIt.join(' and ')} saw it.`;
  if (votes.length === 1) return familyOf(seen.class) === 'security' ? 'Only one pass saw it.' : undefined;
  const blind = lanes.filter((lane) => !sawIt.includes(lane));
  return isBlocking(seen) && blind.length > 0 ? `${blind.join(' and ')} did not see it.` : undefined;
}

/** A finding closes only if enough passes show that it is gone, and none still sees it. */
function agreedAnswer(id: string, passes: readonly Pass[], quorum: number): Resolution {
  const answers = (status: Resolution['status']): Resolution[] =>
    passes.flatMap(({ resolutions }) => resolutions.find((one) => one.id === id && one.status === status) ?? []);
  const resolved = answers('resolved');
  const agreed = answers('still_present')[0] ?? (resolved.length >= quorum ? resolved[0] : answers('disputed')[0]);
  return agreed ?? { id, status: 'cannot_tell' };
}

function declinedIn(passes: readonly Pass[]): Declined[] {
  const all = passes.flatMap(({ declined }) => declined);
  return [...new Map(all.map((item) => [`${item.lens} ${item.what}`, item])).values()];
}
