import { homedir, tmpdir } from 'node:os';
import { redact } from '@pan/store/secrets';
import { MEASUREMENTS, NAMES, SURROUNDINGS, TIME_OF_DAY, withSortedListings } from './volatile.ts';

/** What a recording and its replays have to know about where they run. */
export interface Surroundings {
  /** Folders by a name that is the same in every run, such as `project` and `home`. */
  places?: Record<string, string>;
  /** The text of prompt files, by path. Drift is traced to them, and nothing in them is taken for volatile. */
  prompts?: Record<string, string>;
  /** Further text that may differ between runs. */
  ignore?: readonly RegExp[];
}

export interface Normalised {
  text: string;
  /** The ids, hashes and dates that were taken out, in order. */
  names: string[];
}

/** Takes secrets, and all that belongs to one machine or one run, out of text. */
export class Normaliser {
  readonly #places: [mark: string, path: string, pattern: RegExp][];
  readonly #written: Set<string>;
  readonly #ignore: RegExp[];
  readonly #secrets: readonly string[];

  constructor({ places, prompts = {}, ignore = [] }: Surroundings, secrets: readonly string[] = []) {
    // A folder as short as /root or /tmp is the same on many machines, and may be meant as it is.
    const own = Object.entries({ 'user-home': homedir(), 'user-tmp': tmpdir(), cwd: process.cwd() }).filter(
      ([, path]) => path.length > 5,
    );
    this.#places = [...own, ...Object.entries(places ?? {})]
      .filter(([, path = '']) => path.length > 1)
      .flatMap(([name, path = '']) => [
        // Claude Code names a project's folder in the home this way.
        [`<<${name}:dashed>>`, path.replace(/[^A-Za-z\d]/g, '-')] as const,
        [`<<${name}>>`, path] as const,
      ])
      .reverse()
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([mark, path]) => [mark, path, new RegExp(`${path.replace(/\W/g, '\\$&')}(?!\\w)`, 'g')]);
    const lines = Object.values(prompts).flatMap((text) => this.#scrubPlaces(text).split('\n'));
    this.#written = new Set(lines.map((line) => line.trim()));
    this.#ignore = ignore.map(({ source, flags }) => new RegExp(source, `${flags.replace('g', '')}g`));
    this.#secrets = secrets;
  }

  /** Fit to be stored. */
  scrub(text: string): string {
    return this.#scrubPlaces(redact(text, '<<secret>>', this.#secrets));
  }

  restore(text: string): string {
    return this.#places.reduce((result, [mark, path]) => result.replaceAll(mark, () => path), text);
  }

  opening(text: string): Normalised {
    const lines = withSortedListings(this.scrub(text)).split('\n');
    const names: string[] = [];
    const steady = lines.map((line) => (this.#written.has(line.trim()) ? line : this.#mask(line, names)));
    return { text: steady.join('\n'), names };
  }

  later(text: string): Normalised {
    const names: string[] = [];
    // A long number would pass for a hash, so those go first. A time of day may be part of a date, so it goes last.
    const unmeasured = this.scrub(text).replace(MEASUREMENTS, '<<measured>>');
    return { text: this.#mask(unmeasured, names).replace(TIME_OF_DAY, '<<measured>>'), names };
  }

  #mask(text: string, names: string[]): string {
    const quiet = [...this.#ignore, SURROUNDINGS].reduce((rest, pattern) => rest.replace(pattern, '<<varies>>'), text);
    return quiet.replace(NAMES, (name) => {
      names.push(name);
      return '<<name>>';
    });
  }

  #scrubPlaces(text: string): string {
    return this.#places.reduce((result, [mark, , pattern]) => result.replace(pattern, mark), text);
  }
}
