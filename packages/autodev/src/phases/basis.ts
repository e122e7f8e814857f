import { join } from 'node:path';
import { readText, writeAtomic } from '@pan/store';
import { holdBasis, type PhaseBasis, settleBasis } from '@pan/workflow';
import type { Site } from '../source.ts';

interface Held {
  phase: string;
  basis: PhaseBasis;
  hasPlans: boolean;
}

/** What the open phase is judged by, kept in this process. The copy on disk is read only after a kill. */
export class HeldBasis {
  #held: Held | undefined;

  constructor(private readonly site: Pick<Site, 'project' | 'memory'>) {}

  /** Base and configuration are taken before the first agent starts, and the plans before the first builder does. */
  async of(phase: string, { withPlans = true } = {}): Promise<PhaseBasis> {
    const { project, memory } = this.site;
    const file = join(memory, 'basis.json');
    const before = this.#held ?? (await this.#recall(file));
    let held = before?.phase === phase ? before : { phase, basis: await holdBasis(project, phase), hasPlans: false };
    if (withPlans && !held.hasPlans)
      held = { phase, basis: await settleBasis(project, phase, held.basis), hasPlans: true };
    if (held !== before) await writeAtomic(file, JSON.stringify(held));
    this.#held = held;
    return held.basis;
  }

  async #recall(file: string): Promise<Held | undefined> {
    const held: Held | undefined = JSON.parse((await readText(file)) ?? 'null') ?? undefined;
    const commit = held?.basis.commit;
    const wasRebased = commit && !(await this.site.project.repo.isAncestor(commit, 'HEAD'));
    return wasRebased ? undefined : held;
  }
}
