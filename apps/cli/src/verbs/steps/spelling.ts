import type { Planning } from '@pan/planning';
import type { VerbContext } from '../../verb.ts';

/** How the host that is asking, or else the one that is installed, spells PAN's commands. */
export async function spelling({ root }: Planning, { env }: VerbContext): Promise<(command: string) => string> {
  const { spellingFor } = await import('@pan/adapters/spelling');
  return spellingFor({ root, env, program: process.argv[1] ?? '' });
}
