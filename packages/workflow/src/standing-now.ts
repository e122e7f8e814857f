import type { Planning } from '@pan/planning';
import { readGateNote } from './phase/gate-note.ts';
import type { PhaseStanding, Standing } from './router.ts';
import { readStanding } from './standing.ts';

/** Refusals that have a step of their own, which the planning files already show or `asRefused` names. */
const PAPERWORK = /^(verification_|approval_missing|plan_set_invalid|plan_check_stale|finding_open)/;

/**
 * The standing, with what only git can add: a phase has the same planning files before and after a mend. A refusal
 * or a verification counts for as long as the code is as it was judged. Git is asked only once there is one.
 */
export async function standingNow(planning: Planning): Promise<Standing> {
  const standing = await readStanding(planning);
  const { open } = standing;
  if (!open || open.plans === 0 || open.unbuilt.length > 0) return standing;
  const [note, { verified }] = [readGateNote(planning, open.number), open];
  if (!note && !verified) return standing;

  const { areCurrent } = await import('./phase/since-judged.ts');
  const [isNoteCurrent, isAsVerified] = await areCurrent(planning, [note?.tree, verified?.tree]);
  const codes = (isNoteCurrent && note?.codes) || (isAsVerified && verified?.codes) || [];
  return { ...standing, open: asRefused(isAsVerified ? open : { ...open, verification: 'missing' }, codes) };
}

function asRefused(open: PhaseStanding, codes: readonly string[]): PhaseStanding {
  const refusedFor = [...new Set([...(open.refusedFor ?? []), ...codes])].filter(
    (code) => /^\w+$/.test(code) && !PAPERWORK.test(code),
  );
  if (codes.includes('verification_stale')) return { ...open, refusedFor, verification: 'missing' };
  const awaitsPerson = codes.includes('approval_missing') && ['passed', 'off'].includes(open.verification);
  return { ...open, refusedFor, verification: awaitsPerson ? 'human_needed' : open.verification };
}
