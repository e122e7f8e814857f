import {
  bySeverity,
  type Code,
  type Declined,
  type Finding,
  findingsIn,
  type Pass,
  readLedger,
  type Sighting,
  tally,
  type Verdict,
  verdictFor,
} from '@pan/findings';
import type { Phase, Planning } from '@pan/planning';
import { findingsOfPhase } from '../findings/of-phase.ts';
import { submit } from '../findings/record.ts';

/** Where a phase stands after a deep review. */
export interface Review {
  ok: boolean;
  phase: string;
  verdict: Verdict;
  passes: number;
  /** All that are open, gravest first. */
  findings: Finding[];
  /** Ids. Those that are `referred` go to the meta-reviewer, each of them once. */
  referred: string[];
  /** Referred findings that have their second opinion, and wait for a person. */
  to_rule: string[];
  fixed: string[];
  /** What only one pass saw. */
  outvoted: Sighting[];
  /** What each lens did not judge. */
  declined: Record<string, string[]>;
}

const LENSES = ['intent', 'edge_cases', 'test_adequacy', 'security'];

/** Tallies passes, however they were made, and records the result. */
export async function countPasses(
  planning: Planning,
  phase: Phase,
  passes: readonly Pass[],
  code: Code,
): Promise<Review> {
  const counted = await tally(passes, findingsIn(await readLedger(planning.dir)), code);
  // The verdict is what the findings that stand make it.
  const receipt = await submit(planning, phase, { ...counted, agent: 'pan-reviewer', verdict: 'pass' }, code);
  return {
    ...(await standing(planning, phase)),
    passes: passes.length,
    fixed: receipt.fixed,
    outvoted: counted.outvoted.toSorted(bySeverity),
    declined: byLens(counted.declined),
  };
}

export async function standing(
  planning: Planning,
  phase: Phase,
): Promise<Pick<Review, 'ok' | 'phase' | 'verdict' | 'findings' | 'referred' | 'to_rule'>> {
  const all = findingsOfPhase(planning, phase, await readLedger(planning.dir));
  const findings = all.filter(({ status }) => status === 'open');
  const verdict = verdictFor(findings);
  const referred = findings.filter((finding) => finding.referred);
  return {
    ok: verdict !== 'needs_fixes',
    phase: phase.number,
    verdict,
    findings,
    referred: referred.filter(({ opinion }) => !opinion).map(({ id }) => id),
    to_rule: referred.filter(({ opinion }) => opinion).map(({ id }) => id),
  };
}

function byLens(declined: readonly Declined[]): Review['declined'] {
  const lists = new Map(LENSES.map((lens): [string, string[]] => [lens, []]));
  for (const { lens = '', what } of declined) {
    const name = LENSES.find((known) => known.startsWith(lens.slice(0, 4) || '?')) ?? 'other';
    lists.set(name, [...(lists.get(name) ?? []), what]);
  }
  return Object.fromEntries(lists);
}
