import { checkSize, LIMITS, overlongLine, tooLarge } from '../limits.ts';
import { blankLiterals } from './literal.ts';
import { type Item, itemOn, undecorated } from './syntax.ts';

export interface Line {
  /** Counts from 1. */
  number: number;
  /** Blank inside frontmatter, fenced code and comments. */
  text: string;
  heading: { depth: number; title: string } | undefined;
  /** The list item that starts on it, as far as this line goes. */
  item: Item | undefined;
}

export const LINE_BREAK = /\r\n|\n|\r/;

export function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, '');
}

/** The lines of a Markdown file that carry its structure. */
export function outline(text: string, file: string): Line[] {
  checkSize(text.length, file);
  const source = withoutBom(text).replaceAll('\u00A0', ' ').split(LINE_BREAK);
  const long = overlongLine(source);
  if (long > 0) throw tooLarge(`a line is longer than ${LIMITS.lineLength} characters`, file, long);
  return blankLiterals(source, file).map((visible, index) => {
    const text = visible.trimEnd();
    return { number: index + 1, text, heading: headingOn(text), item: itemOn(text, index + 1) };
  });
}

function headingOn(text: string): Line['heading'] {
  const found = /^\s*(#{1,6})(?:\s+|(?=Phase\b))(\S.*)$/s.exec(text);
  if (!found) return undefined;
  const { 1: marks = '', 2: title = '' } = found;
  return { depth: marks.length, title: title.replace(/\s#+$/, '').trimEnd() };
}

/** The lines under a heading, up to the next one of its level or above. */
export function linesUnder(lines: readonly Line[], heading: Line): Line[] {
  const depth = heading.heading?.depth ?? 0;
  let end = heading.number;
  while (end < lines.length && (lines[end]?.heading?.depth ?? Number.POSITIVE_INFINITY) > depth) end++;
  return lines.slice(heading.number, end);
}

/** The first heading whose title, without emphasis or a leading emoji, matches. */
export function findHeading(lines: readonly Line[], title: RegExp): Line | undefined {
  return lines.find(
    ({ heading }) => heading && title.test(undecorated(heading.title).replace(/^[\d\s.)*:—–-]+|[*:]{1,4}$/g, '')),
  );
}
