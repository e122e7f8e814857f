import type { Span } from './structure.ts';
import type { Language } from './types.ts';

/** Whole lines that look like one test or one group, judging by indentation alone. */
export interface TestBlock extends Span {
  text: string;
  indent: number;
  /** Of a test: the lines between its heading and its closing bracket, if it is laid out in the usual way. */
  inside?: Span | undefined;
  /** Of a group: the blocks in it. */
  members?(): TestBlock[];
}

interface Layout {
  /** Where the heading, with its decorators, ends. */
  headingEnd: number;
  inside: Span | undefined;
  end: number;
}

const DECORATOR = /^(@|#\[)(?!.*(;|\)[\w\s,.]*\{)$)/;
/** Groups that are nested deeper are left to the parser. */
const MAX_DEPTH = 20;
const byIndent = new Map<number, RegExp>();

/** Finds tests without parsing. It is only a guess, which whoever uses it must check against a syntax tree. */
export function testBlocks(text: string, { testStart, groupStart, stringOrComment }: Language): TestBlock[] {
  // With no comments, and each string on one line, indentation shows the structure.
  const code = text.replace(stringOrComment, (found) =>
    found[0] === '/' || found[0] === '#' ? ' '.repeat(found.length) : found.replaceAll('\n', ' '),
  );
  const isTest = new RegExp(`^[ \\t]*(?:${testStart.source})`, 'm');
  const starts = new RegExp(`^([ \\t]*)(?:(${groupStart?.source ?? '(?!)'})|@|#\\[|${testStart.source})`, 'gm');

  function blocksIn(span: Span, depth: number): TestBlock[] {
    const blocks: TestBlock[] = [];
    const upToEnd = code.slice(0, span.end);
    starts.lastIndex = span.start;
    for (let match = starts.exec(upToEnd); match; match = starts.exec(upToEnd)) {
      const { index: start, 1: { length: indent } = '', 2: isGroup } = match;
      const { headingEnd, inside, end } = layoutAt(upToEnd, start, indent);
      const block = { start, end, indent, text: text.slice(start, end).trimEnd() };
      const heading = code.slice(start, headingEnd);
      starts.lastIndex = end;
      if (isGroup)
        blocks.push({ ...block, members: () => (inside && depth < MAX_DEPTH ? blocksIn(inside, depth + 1) : []) });
      else if (
        isTest.test(heading) &&
        !/^@[\w.]*fixture/m.test(heading) &&
        (inside || isBalanced(code.slice(start, end)))
      )
        blocks.push({ ...block, inside });
      else starts.lastIndex = headingEnd;
    }
    return blocks;
  }

  return blocksIn({ start: 0, end: text.length }, 0);
}

function layoutAt(code: string, start: number, indent: number): Layout {
  const outerLines = byIndent.get(indent) ?? new RegExp(`^[ \\t]{0,${indent}}(\\S.*)\\n?`, 'gm');
  byIndent.set(indent, outerLines);
  outerLines.lastIndex = start;
  let [from, to, next]: [number | undefined, number | undefined, number] = [undefined, undefined, code.length];
  let isDefined = false;
  let isPython = false;
  for (let line = outerLines.exec(code); line; line = outerLines.exec(code)) {
    const content = line[1]?.trimEnd() ?? '';
    const closes = /^[)\]}]|^\{$/.test(content) && line[0].indexOf(content) === indent;
    if (isDefined && !closes) {
      next = line.index;
      break;
    }
    isDefined ||= !closes && !DECORATOR.test(content);
    if (isDefined && from === undefined && /[{:]$/.test(content))
      [from, isPython] = [outerLines.lastIndex, content.endsWith(':')];
    to = closes && content.startsWith('}') ? line.index : undefined;
  }
  const end = code.indexOf('\n', start + code.slice(start, next).trimEnd().length) + 1 || code.length;
  if (isPython) to = end;
  return { headingEnd: from ?? end, inside: from && to ? { start: from, end: to } : undefined, end };
}

/** False for a test that a badly indented line has cut short. */
function isBalanced(code: string): boolean {
  return code.split('{').length === code.split('}').length;
}
