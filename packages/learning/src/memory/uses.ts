import { join } from 'node:path';
import { digestOf } from '@pan/findings';
import { type Planning, today } from '@pan/planning';
import { fieldsIn, hideFromGit, readText, writeAtomic } from '@pan/store';
import { confined, OPTIMIZATION } from '../paths.ts';
import type { Entry } from './log.ts';

/** When each of an agent's entries was last used on this machine. Apart from the log, so that a use changes nothing in git. */
export class Uses {
  private constructor(
    private readonly dir: string,
    private readonly agent: string,
    private readonly days: Record<string, string | undefined>,
  ) {}

  static async of({ dir }: Planning, agent: string): Promise<Uses> {
    const days = fieldsIn(await readText(join(dir, fileOf(agent))));
    return new Uses(dir, agent, Object(days));
  }

  last(entry: Entry): string | undefined {
    return this.days[keyOf(entry)];
  }

  /** Forgets whatever is not among `all`. */
  async mark(used: readonly Entry[], all: readonly Entry[]): Promise<void> {
    if (used.every((entry) => this.last(entry) === today())) return;
    const days = [...all.map((entry) => [keyOf(entry), this.last(entry)]), ...used.map((one) => [keyOf(one), today()])];
    const file = confined(this.dir, fileOf(this.agent));
    hideFromGit(join(this.dir, OPTIMIZATION));
    await writeAtomic(file, JSON.stringify(Object.fromEntries(days)));
  }
}

function fileOf(agent: string): string {
  return join(OPTIMIZATION, 'used', `${agent}.json`);
}

function keyOf({ text }: Entry): string {
  return digestOf(text).slice(0, 16);
}
