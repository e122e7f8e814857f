import { posix } from 'node:path';
import { digestOf } from '@pan/findings';
import type { Comparison, Scenario } from '@pan/harness';
import type { Tree } from '@pan/repo';
import { fieldsIn } from '@pan/store';

export const PROMPTS = 'packages/prompts/assets/prompts/';
/** No install and no tarball has these, so a variant changes nothing for users until it is adopted. */
export const VARIANTS = 'packages/prompts/variants/';

export interface Paths {
  shipped: string;
  variant: string;
  evidence: string;
}

/** What was measured of a variant, and of exactly which texts. */
export interface Evidence {
  digests: { variant: string; shipped: string };
  held_out: string[];
  comparisons: Pick<Comparison, 'against' | 'verdict' | 'pairs' | 'models'>[];
}

/** `prompt` is a path among the prompts, such as `agents/pan-verifier.md`. */
export function pathsOf(prompt: string): Paths {
  return { shipped: PROMPTS + prompt, variant: VARIANTS + prompt, evidence: `${VARIANTS}${prompt}.json` };
}

export function covers({ covers = [] }: Scenario, prompt: string): boolean {
  return covers.includes(posix.basename(prompt, '.md'));
}

/** The prompts whose variant a real model has shown to be better, with neither text changed since. */
export async function provenVariants(tree: Tree): Promise<string[]> {
  const proven: string[] = [];
  for (const path of tree.paths.filter((one) => one.startsWith(VARIANTS) && one.endsWith('.md'))) {
    const prompt = path.slice(VARIANTS.length);
    const { shipped, evidence } = pathsOf(prompt);
    const [variant = '', current = '', record = ''] = await Promise.all(
      [path, shipped, evidence].map((file) => tree.read(file)),
    );
    const { digests, comparisons }: Partial<Evidence> = fieldsIn(record);
    const isCurrent = digests?.variant === digestOf(variant) && digests.shipped === digestOf(current);
    const { verdict, models } = comparisons?.find(({ against }) => against === 'shipped') ?? {};
    if (isCurrent && verdict === 'better' && models?.join() === 'live') proven.push(prompt);
  }
  return proven;
}
