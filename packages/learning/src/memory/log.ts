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

const HEADING = /^##[ \t\u00A0]*Entries\b.*(?:\r?\n|$)/im;
const BULLET =
  /^(?:[-*+]|\d+[.)])[ \t\u00A0]+(\S.*(?:\r?\n[ \t]*(?![=|>]{7})[^-*+#\d\s].*|\r?\n[ \t]+\S.*)*)(?:\r?\n|$)/gm;
const DATE = /^[*[]{0,2}(\d{4}-\d\d-\d\d)[*\]]{0,2}(?::[*]{0,2}| [-–—])?(?:\s+|$)/;
const NOTE = /<!-- (cites|evidence): ([^<>]*) -->/g;
const FRONTMATTER = /^\n?---\r?\n[a-z][\w-]*:[\s\S]*?\n---(?=\s|$)/;
const LITERAL = /^(```|~~~)[\s\S]*?\n\1.*|^<!--(?! (?:cites|evidence): )(?:(?!<!--)[\s\S])*?-->/gm;

export function isLog(text: string): boolean {
  return HEADING.test(visibleIn(text)) || entriesIn(text).length > 0;
}

/** The list items, in the file's order. Where there is an `## Entries`, one outside it needs a date. */
export function entriesIn(log: string): Written[] {
  const visible = visibleIn(log);
  const { start, end } = sectionIn(visible);
  const items = [...visible.matchAll(BULLET)].filter(
    ({ 1: words = '', index }) => (index >= start && index < end) || DATE.test(words),
  );
  return items.map(({ 0: whole, 1: words = '', index }) => {
    const notes = new Map([...words.matchAll(NOTE)].map(([, name, value]) => [name, value]));
    return {
      date: DATE.exec(words)?.[1] ?? null,
      text: words.replace(DATE, '').replace(NOTE, '').replace(/\s+/g, ' ').trim(),
      cites: notes.get('cites')?.split(/,\s*/) ?? [],
      evidence: notes.get('evidence') ?? null,
      start: index,
      end: index + whole.length,
    };
  });
}

/** The numbers of the lines that say something and are in no entry, so that no agent reads them. */
export function unreadLinesIn(log: string): number[] {
  const [visible, entries] = [visibleIn(log), entriesIn(log)];
  let next = 0;
  return [...log.matchAll(/[^\n]*\n?/g)].flatMap(({ 0: line, index }, count) => {
    while ((entries[next]?.end ?? Infinity) <= index) next++;
    const isRead = (entries[next]?.start ?? Infinity) < index + line.length;
    return !isRead && /^\s*[^#\s]/.test(visible.slice(index, index + line.length)) ? count + 1 : [];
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
  const last = entriesIn(whole).at(-1);
  const end = Math.max(sectionIn(visibleIn(whole)).end, last?.end ?? 0);
  const gap = last ? [] : [''];
  const rest = whole.slice(end).replace(/^#/, `${eol}#`);
  return [whole.slice(0, end).trimEnd(), ...gap, ...lines, rest].join(eol);
}

/** `entries` are in the log's order. */
export function without(log: string, entries: readonly Written[]): string {
  const starts = [...entries.map(({ start }) => start), log.length];
  return starts.map((start, index) => log.slice(entries[index - 1]?.end ?? 0, start)).join('');
}

/** With frontmatter, fenced code and comments blanked out. All else keeps its place. */
function visibleIn(log: string): string {
  const blank = ({ length }: string): string => '\n'.repeat(length);
  return log
    .replace(/^\uFEFF+/gm, blank)
    .replace(FRONTMATTER, blank)
    .replace(LITERAL, blank);
}

/** With no `## Entries`, it is the whole file. */
function sectionIn(log: string): { start: number; end: number } {
  const heading = HEADING.exec(log);
  if (!heading) return { start: 0, end: log.length };
  const start = heading.index + heading[0].length;
  const length = log.slice(start).search(/^##?[ \t]/m);
  return { start, end: length < 0 ? log.length : start + length };
}
