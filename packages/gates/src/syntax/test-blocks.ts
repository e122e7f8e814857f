import type { Span } from './structure.ts';
import type { Language } from './types.ts';

/** Whole lines that look like one test, judging by indentation alone. */
export interface TestBlock extends Span {
  text: string;
  indent: number;
  /** The lines between its heading and its closing bracket, if it is laid out in the usual way. */
  inside: Span | undefined;
}

const byIndent = new Map<number, RegExp>();

/** Finds tests without parsing. It is only a guess, which whoever uses it must check against a syntax tree. */
export function testBlocks(text: string, { testStart, longQuote }: Language): TestBlock[] {
  const blocks: TestBlock[] = [];
  const starts = new RegExp(`^([ \\t]*)(?:${testStart.source})`, 'gm');
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const block = blockAt(text, match.index, match[1]?.length ?? 0, longQuote);
    blocks.push(block);
    starts.lastIndex = block.end;
  }
  return blocks;
}

function blockAt(text: string, start: number, indent: number, longQuote: string): TestBlock {
  const outerLines = byIndent.get(indent) ?? new RegExp(`^[ \\t]{0,${indent}}(\\S.*)\\n?`, 'gm');
  byIndent.set(indent, outerLines);
  outerLines.lastIndex = start;
  let [from, to, end]: [number | undefined, number | undefined, number] = [undefined, undefined, text.length];
  let isDefined = false;
  let quote = text.indexOf(longQuote, start);
  let isQuoted = false;
  for (let line = outerLines.exec(text); line; line = outerLines.exec(text)) {
    for (; quote >= 0 && quote < line.index; quote = text.indexOf(longQuote, quote + longQuote.length)) {
      if (text[quote - 1] !== '\\') isQuoted = !isQuoted;
    }
    const content = line[1] ?? '';
    if (isQuoted) continue;
    const closes = /^[)\]}]/.test(content) && line[0].indexOf(content) === indent;
    if (isDefined && !closes) {
      end = line.index;
      break;
    }
    isDefined ||= !closes && !/^(@|#\[)/.test(content);
    if (isDefined && /[{:]$/.test(content)) from ??= outerLines.lastIndex;
    to = closes && content.startsWith('}') ? line.index : undefined;
  }
  const isPython = from !== undefined && text[from - 2] === ':';
  const inside =
    from !== undefined && (isPython || to !== undefined)
      ? { start: from, end: isPython ? end : (to ?? end) }
      : undefined;
  return { start, end, indent, inside, text: text.slice(start, end).trimEnd() };
}
