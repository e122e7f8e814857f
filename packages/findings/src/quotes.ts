import { spansOf, squeezed } from './spans.ts';

const MARKED = /`{3,}[^\n`]*\n(.*?)`{3,}|`+([^`]+)`+/gs;
const IN_QUOTES = /["“]([^"“”\n]+)["”]/g;
const LINE_LABEL = /^\s*(?:[-+>]\s*)?(?:(?:[\w./\\-]+:|lines? |L)?\d+(?:-\d+)?\s*[:|\t-]\s*)?/i;
const MOST_LINES = 5;
export const STATEMENT =
  /;|\s[-+*/|&]?=\s|=>|^\s*(?:return|if|for|while|const|let|var|def|fn|func|await|throw|raise)\b/m;
const SAYS_PRESENT =
  /\b(?:has|have|reads|uses|calls|contains|adds|added|is now|now|became|changed to|replaced (?:by|with)):?\s*$/i;
const SAYS_GONE =
  /\b(?:no longer|not|never|was|were|had|old|former|removed?s?|dropped|drops|deleted|instead of|rather than|replace[sd](?! by| with)|from|without)\b(?: \w+){0,2}:?\s*$/i;
const IS_GONE =
  /^\s*(?:(?:is|are|was|were|has been|has) )?(?:now )?(?:gone|removed|deleted|dropped|replaced|changed|became|become|no longer|->|→)/i;
const IS_RUN = /^\s*(?:now )?(?:returns|gives|yields|throws|prints|pass(?:es|ed)|exits|succeeds|holds|is true)\b/i;

/** What the evidence sets apart as code. */
export function markedIn(evidence: string): string[] {
  return [...evidence.matchAll(MARKED)].map(([, fenced, inline]) => fenced ?? inline ?? '');
}

export function withoutMarked(evidence: string, isDropped: (code: string) => boolean = () => true): string {
  return evidence.replace(MARKED, (all, fenced?: string, inline?: string) =>
    isDropped(fenced ?? inline ?? '') ? ' ' : all,
  );
}

/** The lines of `text` that the evidence quotes, whole or in part, squeezed. */
export function quotedLines(evidence: string, text: string): string[] {
  const lines = text.split('\n').map(squeezed);
  const [whole, said] = [lines.join(''), squeezed(evidence)];
  const found = new Set(lines.filter((line) => line.length >= 10 && isCode(line) && said.includes(line)));
  for (const piece of piecesOf(evidence)) {
    if (!isCode(piece) && !/\w \w/.test(piece)) continue;
    for (const [start, end] of spansOf(piece, whole)) {
      let offset = 0;
      for (const line of lines) {
        if (offset < end && offset + line.length > start && /\w/.test(line)) found.add(line);
        offset += line.length;
      }
    }
  }
  return [...found].slice(0, MOST_LINES).map((line) => line.slice(0, 120));
}

/** The code that the evidence says is there now: not a call that it tried, a command or a line that is gone. */
export function assertedIn(evidence: string): string[] {
  return [...evidence.matchAll(MARKED)].flatMap(({ 0: all, 1: fenced, 2: inline = '', index }) => {
    if (fenced !== undefined) return fenced.split('\n').flatMap(linesAdded);
    const [before, after] = [evidence.slice(0, index), evidence.slice(index + all.length)];
    if (SAYS_GONE.test(before) || IS_GONE.test(after) || IS_RUN.test(after) || !isCode(inline)) return [];
    return STATEMENT.test(inline) || (SAYS_PRESENT.test(before) && /[(=<>*?|&+[]/.test(inline)) ? inline : [];
  });
}

function linesAdded(line: string): string[] {
  return STATEMENT.test(line) && !/^\s*-/.test(line) ? [line.replace(LINE_LABEL, '')] : [];
}

/** Whether the text has this quotation. */
export function holds(text: string, quote: string): boolean {
  const whole = squeezed(text);
  const spellings = [quote, quote.replace(LINE_LABEL, '').replace(/\s(?:\/\/|#)\s.*/, '')];
  return spellings.some((spelling) => spansOf(spelling, whole).length > 0);
}

/** A bare name is in the file whether or not the fault is. */
function isCode(piece: string): boolean {
  return /\w/.test(piece) && /[^\w\s$]/.test(piece.replace(/\(\)$/, ''));
}

function piecesOf(evidence: string): string[] {
  const inQuotes = [...withoutMarked(evidence).matchAll(IN_QUOTES)].map(([, quoted = '']) => quoted);
  return [...markedIn(evidence), ...inQuotes, evidence]
    .flatMap((quote) => [quote, ...quote.split('\n').map((line) => line.replace(LINE_LABEL, ''))])
    .flatMap((quote) => [quote, ...quote.split(/\s(?:\/\/|#|--|—|<-)(?:\s|$)/)])
    .map((piece) => piece.trim())
    .filter((piece) => squeezed(piece).length >= 5);
}
