import { today } from '@pan/planning';

export interface Entry {
  /** Null for an entry that somebody typed in without one. */
  date: string | null;
  text: string;
  /** Each is `path` or `path#symbol`. */
  cites: string[];
  /** The failure that taught it. */
  evidence: string | null;
}

/** An entry, and the part of its file that it takes up. */
export interface Written extends Entry {
  start: number;
  end: number;
}

const HEADING = /^\uFEFF?##[ \t\u00A0]*Entries\b.*(?:\r?\n|$)/im;
const BULLET = /^(?:[-*+]|\d+[.)])[ \t\u00A0]+(\S.*(?:\r?\n[ \t]*[^-*+#\d\s].*|\r?\n[ \t]+\S.*)*)(?:\r?\n|$)/gm;
const DATE = /^[*[]{0,2}(\d{4}-\d\d-\d\d)[*\]]{0,2}(?::[*]{0,2}| [-–—])?\s+/;
const NOTE = /<!-- (cites|evidence): ([^<>]*) -->/g;

export function isLog(text: string): boolean {
  return HEADING.test(text);
}

/** The bullets under `## Entries`, oldest first. */
export function entriesIn(log: string): Written[] {
  const { start, end } = sectionIn(log);
  return [...log.slice(start, end).matchAll(BULLET)].map(({ 0: whole, 1: words = '', index }) => {
    const notes = new Map([...words.matchAll(NOTE)].map(([, name, value]) => [name, value]));
    return {
      date: DATE.exec(words)?.[1] ?? null,
      text: words.replace(DATE, '').replace(NOTE, '').replace(/\s+/g, ' ').trim(),
      cites: notes.get('cites')?.split(/,\s*/) ?? [],
      evidence: notes.get('evidence') ?? null,
      start: start + index,
      end: start + index + whole.length,
    };
  });
}

export function lineOf({ date, text, cites, evidence }: Entry): string {
  const notes = [cites.length > 0 && `cites: ${cites.join(', ')}`, evidence && `evidence: ${evidence}`];
  return [`- ${date}: ${text}`, ...notes.flatMap((note) => (note ? `<!-- ${note} -->` : []))].join(' ');
}

/** The log with lines after its last entry. All else in it stays as it is. */
export function withLines(log: string | undefined, agent: string, lines: readonly string[]): string {
  const opened = log?.trim() ? log : `---\nagent: ${agent}\ncreated: ${today()}\n---\n`;
  const eol = opened.includes('\r\n') ? '\r\n' : '\n';
  const whole = isLog(opened) ? opened : `${opened.trimEnd()}${eol}${eol}## Entries${eol}`;
  const { end } = sectionIn(whole);
  const gap = entriesIn(whole).length === 0 ? [''] : [];
  const rest = end < whole.length ? [whole.slice(end)] : [];
  return [whole.slice(0, end).trimEnd(), ...gap, ...lines, '', ...rest].join(eol);
}

/** `entries` are in the log's order. */
export function without(log: string, entries: readonly Written[]): string {
  const starts = [...entries.map(({ start }) => start), log.length];
  return starts.map((start, index) => log.slice(entries[index - 1]?.end ?? 0, start)).join('');
}

function sectionIn(log: string): { start: number; end: number } {
  const heading = HEADING.exec(log);
  const start = heading ? heading.index + heading[0].length : log.length;
  const length = log.slice(start).search(/^##?[ \t]/m);
  return { start, end: length < 0 ? log.length : start + length };
}
