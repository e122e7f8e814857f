import type { TrialResult } from './types.ts';

export function failuresIn({ tests }: TrialResult): string[] {
  return tests.filter(({ failure }) => failure !== undefined).map(({ name }) => name);
}

export function isSound(result: TrialResult): boolean {
  return result.ending === 'finished' && failuresIn(result).length === 0;
}

export function hitsIn({ hits, tests }: TrialResult): number[] {
  return [...hits, ...tests.flatMap((test) => test.hits)];
}
