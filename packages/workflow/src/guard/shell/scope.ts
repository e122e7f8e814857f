import { existsSync, readdirSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { upToGitRoot } from '@pan/planning/locate';
import type { Word, WordPart } from 'unbash';
import { MAX_PATH_LENGTH } from '../target.ts';
import type { Budget } from './budget.ts';

/** Stands for text that is known only once the script runs. */
export const UNKNOWN = '\0';

const MAX_PATHS = 1000;

/** What a shell knows at one point in a script. */
export class Scope {
  /** Undefined after a `cd` that cannot be followed. */
  cwd: string | undefined;
  readonly variables: Map<string, string>;
  private readonly budget: Budget;

  constructor(cwd: string | undefined, budget: Budget, variables: ReadonlyMap<string, string> = new Map()) {
    this.cwd = cwd;
    this.budget = budget;
    this.variables = new Map(variables);
  }

  fork(): Scope {
    this.budget.spend(this.variables.size / 16);
    return new Scope(this.cwd, this.budget, this.variables);
  }

  textOf(word: Word): string {
    const texts = word.parts?.map((part) => this.partText(part)) ?? [word.value];
    for (const text of texts) this.budget.spendOn(text);
    const text = texts.join('');
    return /^~(?:\/|$)/.test(word.text) ? this.variable('HOME') + text.slice(1) : text;
  }

  /** The arguments that a word turns into: an unquoted variable splits, and braces and globs expand. */
  expand(word: Word): string[] {
    const text = this.textOf(word);
    const has = (...types: string[]): boolean => word.parts?.some(({ type }) => types.includes(type)) ?? false;
    if (/^\$\{?\w+\}?$/.test(word.text)) return this.counted(text.split(/\s+/).filter(Boolean));
    const words = has('BraceExpansion') ? this.unbrace(text) : [text];
    return has('Glob', 'BraceExpansion') ? words.flatMap((pattern) => this.glob(pattern)) : words;
  }

  /** Undefined if the place cannot be told. */
  pathOf(text: string): string | undefined {
    if (text === '' || text.includes(UNKNOWN)) return undefined;
    const path = isAbsolute(text) ? resolve(text) : this.cwd && resolve(this.cwd, text);
    return path && path.length <= MAX_PATH_LENGTH ? path : undefined;
  }

  private counted(words: string[]): string[] {
    for (const word of words) this.budget.spendOn(word);
    return words;
  }

  private unbrace(text: string): string[] {
    // What stands in braces is at the odd places.
    const pieces = text.split(/\{([^{},]*,[^{}]*)\}/).map((piece, at) => (at % 2 === 1 ? piece.split(',') : [piece]));
    return pieces.reduce((heads, choices) =>
      heads.flatMap((head) => this.counted(choices.map((choice) => head + choice))).slice(0, MAX_PATHS),
    );
  }

  private partText(part: WordPart): string {
    if (part.type === 'DoubleQuoted') return this.counted(part.parts.map((inner) => this.partText(inner))).join('');
    if (part.type === 'BraceExpansion') return part.text;
    if ('value' in part) return part.value;
    const name = /^\$\{?(\w+)\}?$/.exec(part.text)?.[1];
    if (name) return this.variable(name);
    if (/^\W+pwd\W+$/.test(part.text)) return this.variable('PWD');
    const isRoot = /^\W+git rev-parse --show-toplevel\W+$/.test(part.text);
    return (isRoot && this.cwd && [...upToGitRoot(this.cwd)].at(-1)) || UNKNOWN;
  }

  private variable(name: string): string {
    if (name === 'PWD') return this.cwd ?? UNKNOWN;
    return this.variables.get(name) ?? (/^HOME$|_PROJECT_DIR$/.test(name) ? process.env[name] : undefined) ?? UNKNOWN;
  }

  private glob(pattern: string): string[] {
    const start = this.pathOf(pattern) && (isAbsolute(pattern) ? '/' : this.cwd);
    if (!start || !/[*?]/.test(pattern)) return [pattern];
    const found = pattern
      .split('/')
      .reduce(
        (folders, segment) => this.counted(folders.flatMap((folder) => matchesIn(folder, segment))).slice(0, MAX_PATHS),
        [start],
      )
      .filter((path) => existsSync(path));
    return found.length > 0 ? found : [pattern];
  }
}

function matchesIn(folder: string, segment: string): string[] {
  if (!/[*?]/.test(segment)) return [join(folder, segment)];
  const source = segment
    .replace(/[^\w*?]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  const pattern = new RegExp(`^${segment.startsWith('.') ? '' : '(?!\\.)'}${source}$`);
  try {
    return readdirSync(folder).flatMap((name) => (pattern.test(name) ? join(folder, name) : []));
  } catch {
    // As in a shell, what is no readable folder has no matches.
    return [];
  }
}
