const GAP = /\/\*\s*(?:\.{3}|…)[^*]*\*\/|(?:\/\/|#)\s*(?:\.{3}|…).*|\.{3,}|…/;
const KEYWORDS = /\b(?:return|if|else|for|while|const|let|var|function|def|fn|func|await|async|new|this|self)\b/g;
/** In squeezed characters: a gap stands for a few lines, not for the rest of the file. */
const WIDEST_GAP = 600;
const LEAST_LETTERS = 6;

type Span = [start: number, end: number];

/** Code without its layout, so that a quotation survives indentation, wrapping and a change of quote marks.
 * A `\n` goes too, since YAML makes a line break of it. */
export function squeezed(code: string): string {
  return code
    .normalize()
    .replace(/[\s;]+|\\[nrt]/g, '')
    .replace(/["`“”‘’]/g, "'");
}

/** Where squeezed code has a quotation, or else each part of it around its ellipses, in order. Empty if it does not. */
export function spansOf(quote: string, whole: string): Span[] {
  const literal = squeezed(quote);
  const at = whole.indexOf(literal);
  if (at >= 0) return [[at, at + literal.length]];
  const parts = quote.split(GAP);
  const letters = parts.join(' ').replace(KEYWORDS, '').replace(/\W/g, '');
  // Gaps and scraps fit any code.
  if (parts.length === 1 || letters.length < LEAST_LETTERS || !/\w\s*[^\w\s]|[^\w\s]\s*\w/.test(parts.join(' ')))
    return [];
  const [first = '', ...rest] = parts.map(squeezed).filter(Boolean);
  for (let start = whole.indexOf(first); start >= 0; start = whole.indexOf(first, start + 1)) {
    const spans: Span[] = [[start, start + first.length]];
    const follows = (part: string): boolean => {
      const from = spans.at(-1)?.[1] ?? 0;
      const gap = whole.slice(from, from + WIDEST_GAP + part.length).indexOf(part);
      return gap >= 0 && spans.push([from + gap, from + gap + part.length]) > 0;
    };
    if (rest.every(follows)) return spans;
  }
  return [];
}
