import type { StepOutcome } from '../source.ts';
import type { Branch } from './branch.ts';

/** Commits what a session left. If the project's hooks refuse, that is the gate's outcome. */
export async function commitForGate(branch: Branch, subject: string): Promise<StepOutcome | undefined> {
  const refusal = await branch.tryCommit(subject);
  if (!refusal) return undefined;
  const fix = 'Mend what the commit hooks report. Leave the hooks as they are.';
  const reasons = [{ code: 'commit_refused', message: 'git will not commit the work.', fix, detail: refusal }];
  return { ok: false, failure: 'missing_environment', reasons };
}
