import { readLedger } from '@pan/harness';
import { roleOf } from '@pan/runners';
import { idFor } from '@pan/workflow/focus';
import { PROMPTS, VARIANTS } from '../../evolve/variant.ts';
import { scenariosPass } from '../../rails/scenarios.ts';
import { standingsIn } from '../../standings.ts';
import type { Lane, Task } from './lane.ts';

/** A scenario that fails. One that fails only with a real model is left out, since no script could show it mended. */
export const findings: Lane = {
  name: 'findings',
  headline: ({ subject }) => `Make the scenario ${subject} pass`,
  async find({ estate }) {
    return standingsIn(await readLedger(estate.project.repo.root)).flatMap(
      ({ scenario, host, model, failing }): Task[] => {
        if (!failing || model === 'live' || model === 'replayed') return [];
        const title = `Mend the product, so that the scenario ${scenario} passes${host ? ` on ${host}` : ''}.`;
        const id = idFor('todo', scenario, host, failing.since);
        return [
          {
            id,
            kind: 'todo',
            category: 'stability',
            priority: 0,
            title,
            detail: failing.problem,
            subject: scenario,
            host,
          },
        ];
      },
    );
  },
  reach: () => ({
    words: "the product's code, its tests and its docs, but no prompt",
    has: (path) => ![PROMPTS, VARIANTS].some((folder) => path.startsWith(folder)) && roleOf(path) !== 'test-support',
  }),
  gates: ({ subject, host }, shop) => [scenariosPass(shop, ({ id }) => id === subject, host)],
};
