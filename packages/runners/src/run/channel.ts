import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { hookPath } from '../assets.ts';
import { parseLines } from '../formats/json.ts';
import type { ProcessResult } from '../process/run-process.ts';
import type { Wanted } from '../runners/runner.ts';
import { quote } from '../scripts/shell.ts';
import { type HookEvent, replay } from './hook-events.ts';
import type { Report } from './report.ts';

const MAX_MEGABYTES = 100;

/** The way from the hooks inside runners back to this process: a folder that the environment names. */
export class Channel {
  readonly folder: string;
  /** Text to put in front of a variable. A hook takes it out again, so that the project's tests inherit nothing. */
  readonly prefixes: Record<string, string>;
  readonly #events: string;

  constructor(folder: string, root: string, only: readonly Wanted[] | undefined) {
    this.folder = folder;
    this.#events = join(folder, 'events');
    this.prefixes = {
      NODE_OPTIONS: `--require ${JSON.stringify(hookPath('preload.cjs'))} `,
      PYTHONPATH: hookPath('pytest') + delimiter,
      PATH: join(folder, 'bin') + delimiter,
    };
    mkdirSync(this.#events);
    const request = {
      root,
      only: only?.map((one) => ({ ...one, file: join(root, one.file) })),
      prefixes: this.prefixes,
    };
    writeFileSync(join(folder, 'request.json'), JSON.stringify(request));
  }

  inject(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const prefixed = Object.entries(this.prefixes).map(([name, prefix]) => [name, prefix + (env[name] ?? '')]);
    // An empty entry in a search path would stand for the current folder.
    const trimmed = prefixed.map(([name, value]) => [name, value?.replace(/[:;]$/, '')]);
    return { ...env, ...Object.fromEntries(trimmed), PAN_RUN: this.folder };
  }

  /** The environment without the hooks, for a runner that is driven from here. */
  withdraw({ PAN_RUN, ...env }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    for (const [name, prefix] of Object.entries(this.prefixes)) {
      env[name] = env[name]?.replaceAll(prefix, '').replaceAll(prefix.slice(0, -1), '') || undefined;
    }
    return env;
  }

  /** A command that sets one of the variables outright would shut the hooks out. */
  keepHooks(command: string): string {
    return command.replace(/(?<![\w$])(NODE_OPTIONS|PYTHONPATH)=/g, (assignment, name: string, at: number) => {
      const prefix = this.prefixes[name] ?? '';
      const opening = /["']/.exec(command[at - 1] ?? '')?.[0] ?? '';
      return assignment + opening + quote(prefix) + opening;
    });
  }

  /** Moves all that the hooks have written into `report`. */
  drain(report: Report, ending: ProcessResult): void {
    for (const name of readdirSync(this.#events).sort()) {
      const path = join(this.#events, name);
      const isTooLarge = statSync(path).size > MAX_MEGABYTES * 1e6;
      const { objects, isIntact } = parseLines<HookEvent>(isTooLarge ? '' : readFileSync(path, 'utf8'));
      rmSync(path);
      replay(objects, report, ending);
      if (isTooLarge) report.problem('crashed', `One process reported more than ${MAX_MEGABYTES} MB of results.`);
      if (!isIntact) report.problem('ended_early', 'The results of one process are damaged, as on a full disk.');
    }
  }
}
