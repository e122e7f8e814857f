import { type Gate, outcomeOf } from '@pan/gates';
import { idFor } from '@pan/workflow/focus';
import { covers, type Paths, pathsOf, provenVariants } from '../../evolve/variant.ts';
import { scenariosPass } from '../../rails/scenarios.ts';
import type { Lane, Task } from './lane.ts';

/** A merged variant that beat the shipped prompt on held-out scenarios. */
export const prompts: Lane = {
  name: 'prompts',
  headline: ({ subject }) => `Adopt the variant of ${subject}`,
  async find({ tree, wants }) {
    const tasks = (await provenVariants(tree)).map((prompt): Task => {
      const { shipped, variant } = pathsOf(prompt);
      const title = `Give it exactly the text of ${variant}, and delete that file.`;
      const id = idFor('todo', tree.entries.get(variant)?.id);
      return { id, kind: 'todo', category: 'features', priority: 0, title, file: shipped, subject: prompt };
    });
    return tasks.filter(({ file = '' }) => wants(file));
  },
  reach({ subject = '' }) {
    const { shipped, variant } = pathsOf(subject);
    const own = [shipped, variant];
    return { words: `${own.join(', ')} and docs/`, has: (path) => own.includes(path) || path.startsWith('docs/') };
  },
  gates: ({ subject = '' }, shop) => [adopted(pathsOf(subject)), scenariosPass(shop, (one) => covers(one, subject))],
};

/** What ships is what was measured, to the letter. */
function adopted({ shipped, variant }: Paths): Gate {
  return {
    name: 'variant',
    run({ change: { base, head } }) {
      const isSame = head.entries.get(shipped)?.id === base.entries.get(variant)?.id;
      const failed = isSame ? 'The variant is still there.' : `${shipped} differs from its variant.`;
      const reason = { code: 'item_undone', message: failed, fix: 'Move the variant there, unchanged.', file: shipped };
      const reasons = isSame && !head.has(variant) ? [] : [reason];
      return outcomeOf({ passed: 'The prompt is the text that was measured.', failed }, { reasons });
    },
  };
}
