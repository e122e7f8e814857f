import { join } from 'node:path';
import type { Gate } from '@pan/gates';
import { setBranch, switchAt } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Project } from '@pan/workflow';
import {
  type Category,
  DEFAULT_ITEMS,
  gateItem,
  type Item,
  type Scan,
  Shelf,
  type Suite,
  scanForWork,
} from '@pan/workflow/focus';
import { classifyRefusal } from '../decide/classify.ts';
import { commitForGate } from '../engine/commit-for-gate.ts';
import { privateFolder } from '../folders.ts';
import type { Site, SourceOfWork, StepOutcome } from '../source.ts';
import { assignItem, isCalledMended, isCalledSafe } from './assign.ts';
import { FOCUS, type FocusWork, type ItemJob, nextForFocus } from './next.ts';

export interface FocusOptions {
  category?: Category | undefined;
  /** How many items one start takes up. */
  maxItems?: number | undefined;
  /** Keep to what the first scan found, and take up nothing that the work brings to light. */
  once?: boolean | undefined;
  /** Work of your own finding, in place of a scan's. */
  items?: Item[];
  /** What the work has to pass beside the usual gates. */
  gates?: readonly Gate[];
}

/** The items that a scan finds, one at a time, each up to the gate. */
export function focus(options: FocusOptions = {}): SourceOfWork<FocusWork> {
  const { category, maxItems = DEFAULT_ITEMS, once, gates } = options;
  // A scan stands until the gate has passed some work, or work has been set aside.
  let scan: Scan | undefined;
  let suite: Suite | undefined;
  let first: Set<string> | undefined;
  return {
    name: FOCUS,
    next: nextForFocus,
    async takeStock({ phase, step }, { place, text = '' }) {
      if (step === 'plan') return isCalledSafe(text);
      return step !== 'verify' || isCalledMended(place, await shelfOf(place).get(phase), text);
    },
    open(site) {
      const { project, signal, onCheck: onEvent } = site;
      const shelf = shelfOf(project);
      // The user's untracked files are neither work to be done nor work that was done.
      const head = (): Promise<string | undefined> => project.repo.resolve('HEAD');
      return {
        async observe() {
          scan ??= options.items && { items: options.items };
          scan ??= await scanForWork(project, { category, suite, signal, onEvent, head: await head() });
          const { items, obstacle } = scan;
          first ??= new Set(items.map(({ id }) => id));
          const queue = items.map(({ id }) => id).filter((id) => !once || first?.has(id));
          return { queue, max_items: maxItems, obstacle: obstacle && `${obstacle.message} ${obstacle.fix}` };
        },
        async assign(job: ItemJob) {
          const found = job.base === undefined ? scan?.items.find(({ id }) => id === job.phase) : undefined;
          if (found) await shelf.put(found);
          return assignItem(project, await shelf.get(job.phase), job);
        },
        async perform({ phase: id, step, base }: ItemJob) {
          if (!base) throw new PanError('no_commit', 'The project has no commit yet.', { fix: 'Make one first.' });
          if (step === 'set-aside') {
            [scan, suite] = [undefined, undefined];
            return setAside(site, id, base);
          }
          const uncommittable = await commitForGate(site.branch, `chore(${id}): take in what is left`);
          if (uncommittable) return uncommittable;
          const verdict = await gateItem(project, await shelf.get(id), base, {
            gates,
            signal,
            onEvent,
            head: await head(),
          });
          const { ok, reasons } = verdict.report;
          const report = { ...verdict.report, phase: id, verdict: ok ? 'passed' : 'gaps_found' } as const;
          if (!ok) return { ok, failure: classifyRefusal(reasons), reasons, report };
          await site.branch.commit(`docs(${id}): close the item`);
          [scan, suite] = [undefined, verdict.suite];
          return { ok, report };
        },
      };
    },
  };
}

export function shelfOf(project: Project): Shelf {
  return new Shelf(join(privateFolder(project), FOCUS));
}

/** Keeps the refused work on a branch of its own, and takes the run's branch back to before it. */
async function setAside({ project: { repo }, branch }: Site, id: string, base: string): Promise<StepOutcome> {
  const head = await branch.commit(`wip(${id}): keep what is left`);
  if (head && head !== base) {
    await setBranch(repo, `${branch.name}-${id}-${head.slice(0, 7)}`, head);
    await switchAt(repo, branch.name, base);
  }
  return { ok: true };
}
