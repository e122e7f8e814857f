import { type Planning, today } from '@pan/planning';
import { PanError, readText, wholeNumber, withLock, writeAtomic } from '@pan/store';
import { merged } from '../merged.ts';
import { confined } from '../paths.ts';
import { knownAgent, lessonText } from '../wording.ts';
import { Citations } from './citations.ts';
import { type Entry, entriesIn, isLog, lineOf, type Written, withLines, without } from './log.ts';

const MOST_ENTRIES = 500;
const NAME = /^[\w-]{1,100}$/;

export interface Lesson {
  text: string;
  cites?: readonly string[] | undefined;
  evidence?: string | undefined;
}

/** One agent's log, and the archive of what has left it. */
export class Memory {
  /** From the project's root. */
  readonly file: string;

  constructor(
    private readonly planning: Planning,
    readonly agent: string,
  ) {
    if (!NAME.test(agent)) {
      throw new PanError('bad_agent_name', `"${agent.slice(0, 120)}" is not an agent's name.`, {
        fix: 'Use up to 100 letters, digits, hyphens and underscores, as in pan-executor.',
      });
    }
    this.file = `${planning.folder}/memory/${agent}.md`;
    // No brief would ever carry the lessons of a mistyped name.
    if (!planning.disk.exists(this.file)) knownAgent(agent);
  }

  /** The project's logs, and what else lies in their folder. */
  static all(planning: Planning): { logs: Memory[]; others: string[] } {
    const folder = `${planning.folder}/memory`;
    const { files } = planning.disk.list(folder);
    const isLoaded = (name: string): boolean =>
      name.endsWith('.md') && NAME.test(name.slice(0, -3)) && isLog(planning.disk.read(`${folder}/${name}`));
    const loaded = files.filter(isLoaded);
    return {
      logs: loaded.map((name) => new Memory(planning, name.slice(0, -3))),
      others: files.filter((name) => !loaded.includes(name)),
    };
  }

  text(): string | undefined {
    return this.planning.disk.exists(this.file) ? this.planning.disk.read(this.file) : undefined;
  }

  entries(): Written[] {
    return entriesIn(merged(this.text() ?? '', this.file));
  }

  /** For a writer, who holds the planning folder's lock. */
  path(): string {
    return confined(this.planning.dir, `memory/${this.agent}.md`);
  }

  /** Writes nothing. Throws unless the lesson is fit to keep, and its citations hold. */
  entryFor({ text, cites = [], evidence }: Lesson): Entry {
    const checked = new Citations(this.planning.root).checked(cites);
    return { date: today(), text: lessonText(text, 'lesson'), cites: checked, evidence: evidence ?? null };
  }

  /** A log that reaches twice its cap is compacted. The same lesson is kept once. */
  append(lesson: Lesson): Promise<{ appended: boolean; file: string; entry: Entry; archived: number }> {
    const entry = this.entryFor(lesson);
    return withLock(this.planning.dir, async () => {
      const entries = this.entries();
      const appended = !entries.some((other) => isSame(entry, other));
      if (appended) await writeAtomic(this.path(), withLines(this.text(), this.agent, [lineOf(entry)]));
      const archived = appended && entries.length + 1 >= 2 * MOST_ENTRIES ? this.entries().slice(0, -MOST_ENTRIES) : [];
      await this.archive(archived);
      return { appended, file: this.file, entry, archived: archived.length };
    });
  }

  compact(max = MOST_ENTRIES): Promise<{ file: string; kept: number; archived: number }> {
    wholeNumber('The number to keep', max);
    return withLock(this.planning.dir, async () => {
      const entries = this.entries();
      const dropped = entries.slice(0, Math.max(0, entries.length - max));
      await this.archive(dropped);
      return { file: this.file, kept: entries.length - dropped.length, archived: dropped.length };
    });
  }

  /** The caller holds the lock. The archive is written first, so that a crash loses nothing. */
  async archive(entries: readonly Written[]): Promise<void> {
    if (entries.length === 0) return;
    const log = this.text() ?? '';
    const [own, archive] = [this.path(), confined(this.planning.dir, `memory/archive/${this.agent}.md`)];
    const lines = entries.map(({ start, end }) => log.slice(start, end).trimEnd());
    await writeAtomic(archive, withLines(await readText(archive), this.agent, lines));
    await writeAtomic(own, without(log, entries));
  }
}

export function isSame(a: Entry, b: Entry): boolean {
  const key = ({ text, cites }: Entry): string => `${text.replace(/\s+/g, ' ')} ${cites}`;
  return key(a) === key(b);
}
