import { randomBytes } from 'node:crypto';
import { digestOf } from '@pan/findings';
import type { Comparison, Scenario } from '@pan/harness';
import { Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import { type Estate, trunkOf } from '../estate.ts';
import { type Payment, withBench } from '../paid/bench.ts';
import { BOT } from '../rails/spending.ts';
import { examine } from './examine.ts';
import { type Measured, paretoFront } from './pareto.ts';
import { propose } from './propose.ts';
import type { Reflector } from './reflect.ts';
import { search } from './search.ts';
import { split } from './split.ts';
import { pathsOf } from './variant.ts';

interface EvolveOptions extends Payment {
  prompt: string;
  scenarios: readonly Scenario[];
  /** How many of the prompt's scenarios take part. */
  cases: number;
  reflect: Reflector;
  rounds: number;
}

export interface Evolution {
  /** Set if a candidate was accepted. */
  branch: string | undefined;
  front: Measured[];
  /** Empty if nothing beat the start in training. */
  comparisons: Comparison[];
  usd: number;
  /** Why the latest trial that did not score did not, such as a spent budget. */
  trouble: string | undefined;
}

/** Improves a prompt's variant or, if it has none, makes one. */
export async function evolve(estate: Estate, options: EvolveOptions): Promise<Evolution> {
  const { prompt } = options;
  const base = await trunkOf(estate);
  const { start, shipped } = await textsAt(estate, base, prompt);
  const { training, heldOut } = split(options.scenarios, prompt, options.cases);
  const branch = `${BOT}evolve/${randomBytes(3).toString('hex')}`;
  return withBench(estate, branch, options, async (bench, meter) => {
    // The other half of the money is for the held-out scenarios, without which the search is worth nothing.
    const pool = await search(bench, { ...options, start, training, mayGoOn: () => meter.usd < meter.capUsd / 2 });
    const front = paretoFront(pool).map(({ failures: _, ...measured }) => measured);
    const { text: candidate = start, rate = 0 } = front[0] ?? {};
    const { isAccepted, comparisons } =
      rate > (pool[0]?.rate ?? 0)
        ? await examine(bench, heldOut, prompt, { candidate, start, shipped })
        : { isAccepted: false, comparisons: [] };
    if (isAccepted) {
      const evidence = {
        digests: { variant: digestOf(candidate), shipped: digestOf(shipped) },
        held_out: heldOut.map(({ id }) => id),
        comparisons: comparisons.map(({ against, verdict, pairs, models }) => ({ against, verdict, pairs, models })),
      };
      await propose(estate.project.repo, { branch, base, prompt, text: candidate, evidence });
    }
    return { branch: isAccepted ? branch : undefined, front, comparisons, usd: meter.usd, trouble: meter.trouble };
  });
}

function textsAt({ project }: Estate, commit: string, prompt: string): Promise<{ start: string; shipped: string }> {
  const paths = pathsOf(prompt);
  return Workbench.use(project.repo, async (bench) => {
    const tree = await bench.tree(commit);
    const shipped = await tree.read(paths.shipped);
    if (shipped !== undefined) return { shipped, start: (await tree.read(paths.variant)) ?? shipped };
    throw new PanError('usage', `The default branch has no ${paths.shipped}.`, {
      fix: 'Name a prompt as in agents/pan-verifier.md.',
    });
  });
}
