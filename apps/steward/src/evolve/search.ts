import type { Scenario } from '@pan/harness';
import type { Bench } from '../paid/bench.ts';
import { paretoFront } from './pareto.ts';
import type { Reflector } from './reflect.ts';
import { rewritten, sectionsOf, textOf } from './sections.ts';
import { type Trained, train } from './trials.ts';

interface Terms {
  prompt: string;
  start: string;
  training: readonly Scenario[];
  rounds: number;
  reflect: Reflector;
  /** Whether there is money for another round. */
  mayGoOn(): boolean;
}

/** Each round rewrites one section of one text on the front. Gives every text that was measured, the start first. */
export async function search(
  bench: Bench,
  { prompt, start, training, rounds, reflect, mayGoOn }: Terms,
): Promise<Trained[]> {
  const pool = [await train(bench, training, prompt, start)];
  for (let round = 0; round < rounds && mayGoOn(); round++) {
    const front = paretoFront(pool);
    if (front[0]?.failures.length === 0) break;
    const parents = front.filter(({ failures }) => failures.length > 0);
    const { text, failures } = parents[round % parents.length] as Trained;
    const sections = sectionsOf(text);
    const section = sections[round % sections.length];
    if (!section) break;
    const proposal = await reflect({ prompt: text, section: textOf(text, section), failures }, bench);
    const child = proposal && rewritten(text, section, proposal);
    if (child && !pool.some((known) => known.text === child)) pool.push(await train(bench, training, prompt, child));
  }
  return pool;
}
