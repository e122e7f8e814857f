export interface Sentence {
  /** On one line, so that wrapping a paragraph anew changes nothing. */
  text: string;
  start: number;
  end: number;
}

const FRONTMATTER = /^\uFEFF?---\r?\n.*?\n---(?=\r?\n)/s;
const FENCE = /^ *(`{3,}|~{3,}).*?\n *\1(?=\r?$)/gms;
const HEADING = /^\uFEFF? *#{1,6} .*/gm;
const ITEM_MARK = /^ *(?:[-*+]|\d+[.)]) +/gm;
const ALONE = /(?<=^|\n|[.!?] ) *\{\{(?:include [\w-]+|commands)\}\}/g;
const VERBATIM = /`[^`]{1,500}`|\{\{[^{}]*\}\}/g;
/** Marks both ends of a block, which part it from its neighbours with no blank line. */
const FENCE_EDGE = '¶';
const BOUNDARY = /\n\s*\n|\n(?= *\||¶)|(?<=¶)\s|(?<=[.!?]["*)]{0,2})\s+(?![\sa-z])/g;

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/['’]/g, '')
    .match(/[\p{L}\d]+/gu) ?? [];

/** The sentences of a Markdown prompt. A fenced block counts as one, and frontmatter and headings as none. */
export function sentencesIn(markdown: string): Sentence[] {
  // Each stand-in is as long as what it hides, so positions hold.
  const gap = (text: string): string => '\0'.repeat(text.length);
  const word = (text: string): string => 'X'.repeat(text.length);
  const shape = markdown
    .replace(FRONTMATTER, gap)
    .replace(FENCE, (text) => word(text).replace(/^.|.$/g, FENCE_EDGE))
    .replace(HEADING, gap)
    .replace(ITEM_MARK, gap)
    .replace(ALONE, gap)
    .replace(VERBATIM, word)
    .replace(BOUNDARY, gap);
  return [...shape.matchAll(/[^\0\s](?:[^\0]*[^\0\s])?/g)].map(({ 0: { length }, index: start }) => ({
    text: oneLine(markdown.slice(start, start + length)),
    start,
    end: start + length,
  }));
}

export function withoutSentences(markdown: string, texts: readonly string[]): string {
  return sentencesIn(markdown)
    .filter(({ text }) => texts.includes(text))
    .reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), markdown);
}
