import type { Times } from './shell.ts';

/** The mean of the middle half: as deaf to outliers as a median, and finer than the clock's millisecond. */
export function typical(samples: readonly number[]): number {
  const cut = Math.round(samples.length / 4 - 0.1);
  const middle = samples.toSorted((a, b) => a - b).slice(cut, samples.length - cut);
  return middle.reduce((sum, sample) => sum + sample, 0) / middle.length;
}

function typicalTimes(samples: readonly Times[]): Times {
  return { wall: typical(samples.map(({ wall }) => wall)), cpu: typical(samples.map(({ cpu }) => cpu)) };
}

export interface Effort {
  /** The most rounds. */
  runs: number;
  /** No round starts once the runs have taken this long. */
  ms: number;
}

/** The contenders take turns, so that a change in the machine's load falls on all alike. */
export async function inTurns<Name extends string>(
  contenders: Record<Name, () => Promise<Times>>,
  effort: Effort,
): Promise<Record<Name, Times>> {
  const tracks = (Object.keys(contenders) as Name[]).map((name) => ({ name, samples: [] as Times[] }));
  const spent = (): number => tracks.flatMap(({ samples }) => samples).reduce((sum, { wall }) => sum + wall, 0);
  for (let round = 0; round < effort.runs && spent() <= effort.ms; round++) {
    for (const { name, samples } of tracks) samples.push(await contenders[name]());
  }
  return Object.fromEntries(tracks.map(({ name, samples }) => [name, typicalTimes(samples)])) as Record<Name, Times>;
}
