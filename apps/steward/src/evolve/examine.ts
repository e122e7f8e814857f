import { type Comparison, promptArms, type Scenario, score } from '@pan/harness';
import { type Bench, measure } from '../paid/bench.ts';
import { armWith } from './trials.ts';

interface Texts {
  candidate: string;
  start: string;
  shipped: string;
}

/**
 * One candidate meets the held-out scenarios, once, in paired and sequential tests. It has to beat the text that it
 * came from and the deletion of the prompt, and be no worse than what ships.
 */
export async function examine(
  bench: Bench,
  heldOut: readonly Scenario[],
  prompt: string,
  { candidate, start, shipped }: Texts,
): Promise<{ isAccepted: boolean; comparisons: Comparison[] }> {
  const arm = armWith('candidate', prompt, candidate);
  const deletion = promptArms(prompt, candidate).filter(({ id }) => id === 'deletion');
  const parent = armWith(start === shipped ? 'shipped' : 'start', prompt, start);
  const first = score(await measure(bench, heldOut, { arms: [arm, parent, ...deletion], untilDecided: true }));
  const hasWon = first.ok && first.comparisons.every(({ verdict }) => verdict === 'better');
  if (!hasWon || start === shipped) return { isAccepted: hasWon, comparisons: first.comparisons };

  const arms = [arm, armWith('shipped', prompt, shipped)];
  const second = score(await measure(bench, heldOut, { arms, untilDecided: true }));
  return { isAccepted: second.ok, comparisons: [...first.comparisons, ...second.comparisons] };
}
