import type { FileRole } from '@pan/runners';
import { parseAbridged } from '../syntax/abridge.ts';
import { bisect } from '../syntax/bisect.ts';
import { languageOf } from '../syntax/languages/index.ts';
import { parse } from '../syntax/parse.ts';
import type { Syntax } from '../syntax/syntax.ts';
import type { Language } from '../syntax/types.ts';
import { changedStretches } from './changed-lines.ts';
import type { Place } from './rule.ts';

const GENERATED = /@generated|generated\b[\s\S]{0,200}\bdo not (edit|modify)/i;
const GENERATED_PATH = /(^|\/)(dist|node_modules|vendor|third_party|\.yarn)\/|\.min\.\w+$/;
const MINIFIED_LINE = 5000;

/** One side of a changed file, with LF line endings. */
export class Version {
  readonly text: string;
  readonly language: Language | undefined;
  /** The file's other side. */
  other: Version | undefined;
  #breaks: number[] | undefined;
  #changes: string | undefined;
  #isGenerated: boolean | undefined;
  #pair: Promise<[Syntax, Syntax] | undefined> | undefined;
  #syntax: Promise<Syntax | undefined> | undefined;

  constructor(
    readonly path: string,
    readonly role: FileRole,
    text: string,
  ) {
    this.text = text.replaceAll('\r\n', '\n');
    this.language = languageOf(path);
  }

  /**
   * Parses on first use. Undefined for a language that we do not read.
   * Tests that are the same on both sides, and that the change cannot affect, may be left out.
   */
  syntax(): Promise<Syntax | undefined> {
    this.#syntax ??= this.#abridged().then((syntax) => syntax ?? parse(this.path, this.text));
    return this.#syntax;
  }

  /** The lines that differ from the other side, with a few around each. */
  get changes(): string {
    this.#changes ??= this.other ? changedStretches(this.text, this.other.text) : this.text;
    return this.#changes;
  }

  /** Written by a tool. A banner counts only if both sides have it, so adding one hides nothing. */
  get isGenerated(): boolean {
    this.#isGenerated ??=
      GENERATED_PATH.test(this.path) || isMinified(this) || (hasBanner(this) && hasBanner(this.other ?? this));
    return this.#isGenerated;
  }

  /** The lines that hold a stretch of the text. */
  place(offset: number, length = 0): Place {
    this.#breaks ??= Array.from(this.text.matchAll(/\n/g), ({ index }) => index);
    const lineAt = (position: number): number => bisect(this.#breaks ?? [], (index) => index >= position) + 1;
    const end = offset + this.text.slice(offset, offset + length).trimEnd().length;
    return { file: this, line: lineAt(offset), endLine: lineAt(end) };
  }

  async #abridged(): Promise<Syntax | undefined> {
    const { other, language } = this;
    if (other?.path !== this.path || !language?.hasTests.test(this.text)) return undefined;
    if (other.#pair) return (await other.#pair)?.[0];
    this.#pair = parseAbridged(this.path, [other.text, this.text], language);
    return (await this.#pair)?.[1];
  }
}

function hasBanner({ text }: Version): boolean {
  return GENERATED.test(text.slice(0, 500));
}

function isMinified({ text }: Version): boolean {
  return text.length > MINIFIED_LINE && text.split('\n', 5).length < 5;
}
