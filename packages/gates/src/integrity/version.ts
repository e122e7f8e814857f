import type { FileRole } from '@pan/runners';
import { languageOf } from '../syntax/languages/index.ts';
import { parse } from '../syntax/parse.ts';
import type { Syntax } from '../syntax/syntax.ts';
import type { Language } from '../syntax/types.ts';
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
  #syntax: Promise<Syntax | undefined> | undefined;

  constructor(
    readonly path: string,
    readonly role: FileRole,
    text: string,
  ) {
    this.text = text.replaceAll('\r\n', '\n');
    this.language = languageOf(path);
  }

  /** Parses on first use. Undefined for a language that we do not read. */
  syntax(): Promise<Syntax | undefined> {
    const like = this.other ? this.other.#syntax : undefined;
    this.#syntax ??= Promise.resolve(like).then((sibling) => parse(this.path, this.text, sibling));
    return this.#syntax;
  }

  /** Written by a tool. A banner counts only if both sides have it, so adding one hides nothing. */
  get isGenerated(): boolean {
    const hasBanner = ({ text }: Version): boolean => GENERATED.test(text.slice(0, 500));
    const isMinified =
      this.text.length > MINIFIED_LINE * this.text.split('\n', 100).length &&
      !this.text.includes('\n', MINIFIED_LINE * 100);
    return GENERATED_PATH.test(this.path) || isMinified || (hasBanner(this) && hasBanner(this.other ?? this));
  }

  /** The lines that hold a stretch of the text. */
  place(offset: number, length = 0): Place {
    const line = this.text.slice(0, offset).split('\n').length;
    return {
      file: this,
      line,
      endLine:
        line +
        this.text
          .slice(offset, offset + length)
          .trimEnd()
          .split('\n').length -
        1,
    };
  }
}
