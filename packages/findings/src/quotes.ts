const MARKED = /`{3,}[^\n`]*\n(.*?)`{3,}|`+([^`]+)`+/gs;
const IN_QUOTES = /["“]([^"“”\n]+)["”]/g;
const LINE_LABEL = /^\s*(?:[-+>]\s*)?(?:(?:[\w./\\-]+:|lines? |L)?\d+(?:-\d+)?\s*[:|\t-]\s*)?/i;
const MOST_LINES = 5;

/** Code without its layout, so that a quotation survives indentation, wrapping and a change of quote marks.
 * A `\n` goes too, since YAML makes a line break of it. */
export function squeezed(code: string): string {
  return code
    .normalize()
    .replace(/[\s;]+|\\[nrt]/g, '')
    .replace(/["`“”‘’]/g, "'");
}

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
    const start = isCode(piece) || /\w \w/.test(piece) ? whole.indexOf(squeezed(piece)) : -1;
    if (start < 0) continue;
    const end = start + squeezed(piece).length;
    let offset = 0;
    for (const line of lines) {
      if (offset < end && offset + line.length > start && /\w/.test(line)) found.add(line);
      offset += line.length;
    }
  }
  return [...found].slice(0, MOST_LINES).map((line) => line.slice(0, 120));
}

/** A bare name is in the file whether or not the fault is. */
function isCode(piece: string): boolean {
  return /\w/.test(piece) && /[^\w\s$]/.test(piece.replace(/\(\)$/, ''));
}

function piecesOf(evidence: string): string[] {
  const inQuotes = [...withoutMarked(evidence).matchAll(IN_QUOTES)].map(([, quoted = '']) => quoted);
  return [...markedIn(evidence), ...inQuotes, evidence]
    .flatMap((quote) => [quote, ...quote.split('\n').map((line) => line.replace(LINE_LABEL, ''))])
    .flatMap((quote) => [quote, ...quote.split(/\s(?:\.{3}|…|\/\/|#|--|—|<-)(?:\s|$)|…/)])
    .map((piece) => piece.trim())
    .filter((piece) => squeezed(piece).length >= 5);
}
