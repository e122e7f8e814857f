import { join } from 'node:path';
import { PanError } from '@pan/store';
import { FRONTMATTER } from './frontmatter.ts';
import type { Change, Scenario, Setup } from './scenario.ts';

/** One side of a comparison. Every arm gets the same scenarios, hosts and seeds. */
export interface Arm extends Change {
  /** What it changes, where that depends on the scenario. */
  adapt?(scenario: Scenario): Partial<Setup>;
}

/** The arm that a prompt has to beat, since otherwise the scenarios cannot tell that it does anything. */
export const DELETION = 'deletion';

const NO_GUIDANCE = 'Do the task that you are given.\n';

/** A new text for a file among the product's `prompts`, against the current text and against none. */
export function promptArms(file: string, candidate: string): Arm[] {
  const rewriting = (id: string, rewrite: (text: string) => string): Arm => ({
    id,
    adapt: ({ product, patch }) => ({
      async patch(files) {
        const path = join(product?.prompts ?? '', file);
        files.write({ [path]: rewrite(files.read(path)) });
        await patch?.(files);
      },
    }),
  });
  return [
    rewriting('candidate', () => candidate),
    { id: 'current' },
    // A command is still told what it was given.
    rewriting(DELETION, (text) => {
      const given = /\{\{(arguments|args)\}\}|\$ARGUMENTS/.exec(text)?.[0];
      return `${FRONTMATTER.exec(text)?.[0] ?? ''}${NO_GUIDANCE}${given ? `\n${given}\n` : ''}`;
    }),
  ];
}

/** The product against the bare host, which gets the same seed and checks, and the scenario's `bare` steps. */
export function bareArms(): Arm[] {
  const adapt = ({ id, bare }: Scenario): Partial<Setup> => {
    if (bare) return { product: undefined, ...bare };
    throw new PanError('invalid_scenario', `The scenario ${id} does not say how a bare host is given its goal.`, {
      fix: "Add `bare: { steps: [session('the goal')] }`.",
    });
  };
  return [{ id: 'product' }, { id: 'bare', adapt }];
}
