import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Gate, outcomeOf, testId } from '@pan/gates';
import { loadScenarios, waiveUnclaimed } from '@pan/harness';
import { count } from '@pan/page/words';
import { Workbench } from '@pan/repo';
import { writeAtomic } from '@pan/store';
import { idFor } from '@pan/workflow/focus';
import { BEHAVIOURS, carryClaims, WAIVERS } from '../../evolve/claims.ts';
import { covers, PROMPTS, pathsOf, provenVariants } from '../../evolve/variant.ts';
import { scenariosPass } from '../../rails/scenarios.ts';
import type { Workshop } from '../workshop.ts';
import type { Lane, Task } from './lane.ts';

/** A merged variant that beat the shipped prompt on held-out scenarios. Code adopts it, and the agent tidies up. */
export const prompts: Lane = {
  name: 'prompts',
  headline: ({ subject }) => `Adopt the variant of ${subject}`,
  async find({ tree, wants, progress }) {
    const tasks: Task[] = [];
    for (const prompt of await provenVariants(tree)) {
      const { shipped: file, variant } = pathsOf(prompt);
      if (!wants(file)) continue;
      const { dropped } = await carryClaims(tree, prompt);
      const id = idFor('todo', tree.entries.get(variant)?.id);
      const title = `The prompt now has its variant's text. Delete ${variant}, and correct any page of docs/ that the new text makes untrue.`;
      if (dropped.length > 0) progress(`Only a person can adopt ${variant}, since it drops: ${dropped.join('; ')}.`);
      else tasks.push({ id, kind: 'todo', category: 'features', priority: 0, title, file, subject: prompt });
    }
    return tasks;
  },
  prepare: ({ subject = '' }, shop) => adopt(subject, shop),
  reach({ subject = '' }) {
    const { variant } = pathsOf(subject);
    return { words: `${variant} and docs/`, has: (path) => path === variant || path.startsWith('docs/') };
  },
  gates: ({ subject = '' }, shop) => [adopted(subject), scenariosPass(shop, (one) => covers(one, subject))],
};

/** What ships is what was measured, to the letter. Its claims and waivers follow it. */
async function adopt(prompt: string, { project: { repo }, settings }: Workshop): Promise<string[]> {
  const at = (path: string): string => join(repo.root, path);
  const { shipped, variant, evidence } = pathsOf(prompt);
  return Workbench.use(repo, async (bench) => {
    const tree = await bench.tree('HEAD');
    const { tables, moved } = await carryClaims(tree, prompt);
    await writeAtomic(at(shipped), (await tree.read(variant)) ?? '');
    await rm(at(evidence));
    for (const [file, text] of tables) await writeAtomic(at(file), text);
    // Not sooner: a scenario reads the rules as it is loaded.
    const { scenarios } = await loadScenarios(settings.scenarios, repo.root);
    await waiveUnclaimed({ prompts: at(PROMPTS), behaviours: at(BEHAVIOURS), waivers: at(WAIVERS) }, scenarios);
    return moved;
  });
}

/** The new text is in the gate's base, so a test that it broke would pass there for one that was failing all along. */
function adopted(prompt: string): Gate {
  const { variant } = pathsOf(prompt);
  return {
    name: 'variant',
    async run({ change, lab }) {
      const left = change.head.has(variant) ? [variant] : [];
      const { results } = await lab.head();
      const failing = [...results.with('failed').map(testId), ...results.loadFailures.map(({ file }) => file)];
      const reasons = [
        ...left.map((file) => ({ code: 'item_undone', message: `${file} is still there.`, fix: 'Delete it.', file })),
        ...failing.map((test) => ({
          code: 'tests_failed',
          message: `${test} fails with the new prompt.`,
          fix: 'Correct the page that it is about. If there is none, say so and stop.',
        })),
      ];
      const passed = 'The variant is gone, and every test passes with its text.';
      return outcomeOf({ passed, failed: count(reasons.length, 'problem') }, { reasons });
    },
  };
}
