import { PanError } from '@pan/store';
import type { VerbContext } from '../../verb.ts';

/** For a verb by which an agent passes on what a person said. With nobody there, it could only be made up. */
export function needPerson({ env }: VerbContext, what: string): void {
  if (!env.PAN_UNATTENDED) return;
  throw new PanError('person_only', `${what} has to come from a person, and this session is unattended.`, {
    fix: 'Go on without it, and say in your report that it is still to be given.',
  });
}
