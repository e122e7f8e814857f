import { NO_OP } from '../scenario.ts';
import type { Trial } from './log.ts';

/** Why the trial is not as it should be, if it is not. A control has to fail, and any other trial to pass. */
export function problemWith({ control, status, reason, checks }: Trial): string | undefined {
  const unmet = checks.filter((check) => check.status !== 'passed');
  const told = unmet.length > 0 ? unmet.map(({ name, detail }) => `${name}: ${detail}`).join('\n') : reason;
  if (!control) return status === 'passed' ? undefined : status === 'failed' ? told : reason;
  if (status === 'passed') return 'Every check still passed, so the scenario cannot see this fault.';
  // Where nothing ran, a check that finds nothing to read has done its job.
  if (control.id === NO_OP.id && unmet.length > 0) return undefined;
  if (status !== 'failed') return `The control proves nothing, since it ended as ${status}. ${told}`;
  const { breaks = '' } = control;
  if (unmet.some((check) => check.status === 'failed' && check.name.includes(breaks))) return undefined;
  return `The scenario failed, but not in a check named ${JSON.stringify(breaks)}.\n${told}`;
}
