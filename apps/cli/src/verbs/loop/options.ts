import type { AutodevOptions } from '@pan/autodev';
import type { Project } from '@pan/workflow';
import type { VerbContext } from '../../verb.ts';

const limit = (value: string, summary: string) => ({ type: 'number', value, summary }) as const;

/** For every verb that drives the unattended loop. */
export const LOOP_FLAGS = {
  host: { type: 'string', value: 'HOST', summary: 'The coding host that does the work', required: true },
  'max-usd': limit('X', 'What the run may spend, across its restarts (default 50)'),
  'max-usd-day': limit('X', 'What the project may spend in a day (default 200)'),
  'max-units': limit('N', 'How many units may run (default 200)'),
  'max-hours': limit('HOURS', 'Start no session after this long (default 12)'),
  'unit-timeout': limit('SECONDS', 'Stop if one host process runs longer (default 3600)'),
  autonomy: {
    type: 'string',
    value: 'GRADE',
    choices: ['workspace', 'full'],
    summary: "`full` turns off the host's sandbox and permission checks (default workspace)",
  },
} as const;

type Limit = 'max-usd' | 'max-usd-day' | 'max-units' | 'max-hours' | 'unit-timeout';
type LoopInput = Record<Limit, number | undefined> & Pick<AutodevOptions, 'autonomy'> & { host: string };

export async function loopOptions(
  input: LoopInput,
  context: VerbContext,
  { planning }: Project,
): Promise<AutodevOptions> {
  const [{ hostNamed }, { narrator }] = await Promise.all([import('@pan/adapters'), import('./words.ts')]);
  const seconds = input['unit-timeout'];
  return {
    host: hostNamed(input.host),
    autonomy: input.autonomy,
    maxUsd: input['max-usd'],
    maxUsdDay: input['max-usd-day'],
    maxUnits: input['max-units'],
    maxHours: input['max-hours'],
    unitTimeoutMs: seconds && seconds * 1000,
    env: { ...process.env, PAN_PLANNING_DIR: context.planningDir && planning.dir },
    signal: context.signal,
    onEvent: narrator(context),
  };
}
