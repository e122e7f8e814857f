import { FRONTMATTER } from '../frontmatter.ts';

export interface Sentence {
  /** On one line, so that wrapping a paragraph anew changes nothing. */
  text: string;
  /** From 1. */
  line: number;
  start: number;
  end: number;
}

/** As in CommonMark, one that is never closed runs to the end. */
const FENCE = /^ *(`{3,}(?=[^`\n]*$)|~{3,}).*?(?:\n *\1(?=[ \t]*$)|(?!.))/gms;
const HEADING = /^ *#{1,6} .*/gm;
const ITEM_MARK = /^ *(?:[-*+]|\d+[.)]) +/gm;
const ALONE = /(?<=^|\n|[.!?] ) *\{\{(?:include [\w-]+|commands)\}\}/g;
const VERBATIM = /`[^`]{1,500}`|\{\{[^{}]*\}\}/g;
/** Marks both ends of a block, which part it from its neighbours with no blank line. */
const FENCE_EDGE = '¶';
const BOUNDARY = /\n\s*\n|\n(?= *\||¶)|(?<=¶)\s|(?<=[.!?]["*)]{0,2})\s+(?![\sa-z])/g;

export const oneLine = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

export const wordsOf = (text: string): string[] =>
  text
    .normalize()
    .toLowerCase()
    .replace(/['’]/g, '')
    .match(/[\p{L}\d]+/gu) ?? [];

/** The sentences of a Markdown prompt. A fenced block counts as one, and frontmatter and headings as none. */
export function sentencesIn(markdown: string): Sentence[] {
  // Each stand-in is as long as what it hides, so positions hold.
  const gap = (text: string): string => '\0'.repeat(text.length);
  const word = (text: string): string => 'X'.repeat(text.length);
  const shape = markdown
    .replace(FRONTMATTER, (text) => `${gap(text.slice(1))}\n`)
    .replace(/^\uFEFF/, '\n')
    .replace(FENCE, (text) => word(text).replace(/^.|.$/g, FENCE_EDGE))
    .replace(HEADING, gap)
    .replace(ITEM_MARK, gap)
    .replace(ALONE, gap)
    .replace(VERBATIM, word)
    .replace(BOUNDARY, gap);
  let [line, counted] = [1, 0];
  return [...shape.matchAll(/[^\0\s](?:[^\0]*[^\0\s])?/g)].map(({ 0: { length }, index: start }) => {
    line += markdown.slice(counted, start).split('\n').length - 1;
    counted = start;
    return { text: oneLine(markdown.slice(start, start + length)), line, start, end: start + length };
  });
}

export function withoutSentences(markdown: string, texts: readonly string[]): string {
  return sentencesIn(markdown)
    .filter(({ text }) => texts.includes(text))
    .reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), markdown);
}
