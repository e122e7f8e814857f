import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { hideFromGit } from '@pan/store';
import type { Project } from '@pan/workflow';
import { type Clock, timeOn } from '../clock.ts';
import { privateRuns, publicRuns } from '../folders.ts';
import type { RunEntry, RunEvent } from './events.ts';
import { BLACKBOX, parseEvents, unitsIn } from './read.ts';
import { redactor } from './redact.ts';
import type { Unit, UnitStart } from './unit.ts';

export interface Recording {
  env: NodeJS.ProcessEnv;
  clock: Clock;
  onEvent?: ((event: RunEvent) => void) | undefined;
}

/**
 * Writes a run's blackbox twice: in the planning folder for people, and in git's own folder for the next start.
 * This process's memory is the authority, and puts right whatever else writes to either.
 */
export class Recorder {
  readonly file: string;
  /** For what has to outlast a kill. */
  readonly privateFolder: string;
  readonly events: RunEvent[];
  readonly #stamps = new Map<string, string>();
  readonly #redact: ReturnType<typeof redactor>;
  #text: string;

  constructor(
    project: Project,
    readonly id: string,
    private readonly recording: Recording,
  ) {
    this.file = join(publicRuns(project), id, BLACKBOX);
    this.privateFolder = join(privateRuns(project), id);
    const own = join(this.privateFolder, BLACKBOX);
    // A line that a kill has torn is dropped.
    const text = existsSync(own) ? readFileSync(own, 'utf8') : '';
    this.#text = text.slice(0, text.lastIndexOf('\n') + 1);
    this.events = parseEvents(this.#text).events;
    this.#redact = redactor(recording.env);
  }

  get units(): Unit[] {
    return unitsIn(this.events);
  }

  get started(): UnitStart[] {
    return this.events.flatMap((event) => {
      if (event.type !== 'unit-started') return [];
      const { type: _type, at: _at, ...start } = event;
      return start;
    });
  }

  /** Data as it will read on the record. Decisions are made from that, so that a replay sees the same. */
  asRecorded<T>(data: T): T {
    return this.#redact(data);
  }

  add(entry: RunEntry): void {
    const event: RunEvent = { at: timeOn(this.recording.clock), ...this.#redact(entry) };
    const line = `${JSON.stringify(event)}\n`;
    this.heal();
    for (const file of this.#copies) {
      appendFileSync(file, line, { flush: file !== this.file && entry.type === 'unit-finished' });
      this.#stamps.set(file, stampOf(file));
    }
    this.#text += line;
    this.events.push(event);
    this.recording.onEvent?.(event);
  }

  /** Rewrites a copy that is not as this process left it, and says whether somebody had changed one. */
  heal(): boolean {
    const stale = this.#copies.filter((file) => this.#stamps.get(file) !== stampOf(file));
    const wasChanged = stale.some((file) => this.#stamps.has(file));
    hideFromGit(dirname(dirname(this.file)));
    for (const file of stale) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(`${file}.new`, this.#text);
      if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) rmSync(file, { recursive: true });
      renameSync(`${file}.new`, file);
      this.#stamps.set(file, stampOf(file));
    }
    return wasChanged;
  }

  get #copies(): string[] {
    return [join(this.privateFolder, BLACKBOX), this.file];
  }
}

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}
