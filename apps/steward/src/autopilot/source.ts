import { focus, type SourceOfWork } from '@pan/autodev';
import type { Gate } from '@pan/gates';
import { switchAt, writeCommit } from '@pan/repo';
import { canariesRed } from '../rails/canaries.ts';
import { evaluatorUntouched } from '../rails/scope.ts';
import type { Lane, Task } from './lanes/lane.ts';
import { messageFor } from './merged.ts';
import type { Workshop } from './workshop.ts';

export interface Order {
  task: Task;
  branch: string;
  base: string;
  /** What the lane's own code has changed. */
  prepared?: string[];
}

/** The loop's own focus source, on one task, with the rails added to its gate. */
export function sourceFor(lane: Lane, { task, branch, base, prepared = [] }: Order, shop: Workshop): SourceOfWork {
  const { settings, project } = shop;
  const reach = lane.reach(task);
  const scope = evaluatorUntouched(settings.scenarios, reach);
  // Only what the gate saw goes on the branch, whatever a build has left in the worktree since.
  let tree = base;
  const run: Gate['run'] = (context) => {
    tree = context.change.head.id;
    return scope.run(context);
  };
  const gates = [{ ...scope, run }, canariesRed(settings), ...lane.gates(task, shop)];
  const rule = `Change only ${reach.words}. Scenarios, fixtures, settings and CI judge the work, and stay as they are.`;
  const source = focus({ items: [task], maxItems: 1, gates });

  /** Refused attempts stay out of history, and the trailer tells later runs what became of the work. */
  async function squash(): Promise<void> {
    const message = messageFor(branch, lane.headline(task), task.title, ...prepared);
    await switchAt(project.repo, branch, await writeCommit(project.repo, { tree, parents: [base], message }));
  }

  return {
    ...source,
    open(site) {
      const opened = source.open(site);
      return {
        ...opened,
        async assign(job) {
          const assignment = await opened.assign(job);
          return { ...assignment, notes: `${assignment.notes}\n\n${rule}` };
        },
        async perform(job) {
          const outcome = await opened.perform(job);
          if (job.step === 'gate' && outcome.ok) await squash();
          return outcome;
        },
      };
    },
  };
}
