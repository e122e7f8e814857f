import { type Ballot, ballotsOf, findingOf, rivalsIn } from './ballots.ts';
import { type Declined, familyOf, isBlocking, type Resolution, type Sighting } from './claim.ts';
import type { Code } from './code.ts';
import { type Finding, findingsWith } from './findings.ts';
import { identify } from './identity/identify.ts';
import { examineResolution } from './resolve.ts';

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

export const PASSES = 3;

/**
 * Keeps what two passes saw. With fewer than three passes nothing can be outvoted. Neither can a security finding, what
 * only another host saw, or a grave one that another pass may have meant: those are referred.
 */
export async function tally(passes: readonly Pass[], known: readonly Finding[], code: Code): Promise<Tally> {
  const quorum = passes.filter(({ lane }) => !lane).length >= PASSES ? 2 : 1;
  const named = findingsWith(
    passes.flatMap(({ findings, resolutions }) => [...findings, ...resolutions]),
    known,
  );
  const ballots = ballotsOf(
    passes.map(({ findings }) => findings.map((seen) => ({ ...seen, id: named.get(seen.id ?? '')?.id }))),
  );
  const counted = new Map(ballots.map((ballot) => [ballot, { ...findingOf(ballot), id: idOf(ballot, named) }]));
  const matches = new Map(
    identify([...counted.values()], known, { code }).flatMap((fault) => fault.sightings.map((seen) => [seen, fault])),
  );
  const reported = new Set<string | undefined>();
  const rivalsOf = rivalsIn(ballots);
  const result: Tally = { findings: [], outvoted: [], resolutions: [], declined: declinedIn(passes) };
  for (const [ballot, seen] of counted) {
    const { match, guessed, rivals: alike = [] } = matches.get(seen) ?? {};
    const isOpen = match?.status === 'open';
    const rivals = ballot.votes.length < quorum ? rivalsOf(ballot) : [];
    const referred = isOpen ? undefined : referral(ballot, seen, passes, rivals.length > 0);
    // Two lone votes for one place agree that something is wrong there.
    const isSeconded = ballot.votes.length >= quorum || rivals.some(({ votes }) => votes.length === 1);
    const isKept = isSeconded || isOpen || referred;
    if (isKept) for (const one of [match, ...alike]) reported.add(one?.id);
    result[isKept ? 'findings' : 'outvoted'].push({
      ...seen,
      // Without an id, recording it puts it under each finding that it may be.
      id: alike.length > 0 ? undefined : match?.id,
      guessed,
      referred,
    });
  }
  const answered = new Set(passes.flatMap(({ resolutions }) => resolutions.flatMap(({ id }) => named.get(id) ?? [])));
  for (const finding of answered) {
    if (reported.has(finding.id)) continue;
    const answers = passes.map(({ resolutions }) => resolutions.filter(({ id }) => named.get(id) === finding));
    result.resolutions.push(await agreedAnswer(finding, answers, quorum, code));
  }
  return result;
}

/** One pass's word that this is a known finding does not put what the others saw under a ruling on it. */
function idOf({ id, votes }: Ballot, named: ReadonlyMap<string, Finding>): string | undefined {
  const isRuledOn = !['open', 'fixed'].includes(named.get(id ?? '')?.status ?? 'open');
  return isRuledOn && votes.some(({ seen }) => seen.id !== id) ? undefined : id;
}

function referral({ votes }: Ballot, seen: Sighting, passes: readonly Pass[], hasRival: boolean): string | undefined {
  const sawIt = votes.map(({ pass }) => passes[pass]?.lane);
  if (!sawIt.includes(undefined)) return `Only ${sawIt.join(' and ')} saw it.`;
  if (votes.length === 1) {
    if (familyOf(seen.class) === 'security') return 'Only one pass saw it.';
    return hasRival && isBlocking(seen) ? 'Another pass cites the same place, and may mean another fault.' : undefined;
  }
  const blind = passes.flatMap(({ lane }) => (lane && !sawIt.includes(lane) ? lane : []));
  return isBlocking(seen) && blind.length > 0 ? `${blind.join(' and ')} did not see it.` : undefined;
}

/** A finding closes only if enough passes show that it is gone, and none still sees it. */
async function agreedAnswer(finding: Finding, byPass: Resolution[][], quorum: number, code: Code): Promise<Resolution> {
  const examined = await Promise.all(
    byPass.map((answers) => Promise.all(answers.map((answer) => examineResolution(answer, finding, code)))),
  );
  const saying = (status: Resolution['status']): Resolution[] =>
    examined.flatMap((answers) => answers.find((answer) => answer.status === status) ?? []);
  const resolved = saying('resolved');
  const doubt = saying('disputed')[0] ?? examined.flat().find(({ unproven }) => unproven);
  const agreed = saying('still_present')[0] ?? (resolved.length >= quorum ? resolved[0] : doubt);
  return agreed ?? { id: finding.id, status: 'cannot_tell' };
}

function declinedIn(passes: readonly Pass[]): Declined[] {
  const all = passes.flatMap(({ declined }) => declined);
  return [...new Map(all.map((item) => [`${item.lens} ${item.what}`, item])).values()];
}
