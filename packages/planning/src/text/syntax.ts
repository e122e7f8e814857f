import type { Line } from './outline.ts';

export interface Item {
  line: number;
  /** The last line of the item's own text, which may be wrapped. */
  endLine: number;
  indent: number;
  /** Undefined if the item has no checkbox. */
  ticked?: boolean;
  text: string;
}

const ITEM = /^(\s*)(?:[-*+]|\d+[.)])\s+(?:\[([ xX~\-✓]?)\](?!\()\s*)?(.*)$/s;

export function itemOn(text: string, line: number): Item | undefined {
  const found = ITEM.exec(text);
  if (!found) return undefined;
  const { 1: indent = '', 2: box, 3: rest = '' } = found;
  const ticked = box === undefined ? undefined : box === 'x' || box === 'X' || box === '✓';
  return { line, endLine: line, indent: indent.length, ticked, text: rest };
}

/** Every list item, with wrapped lines joined. */
export function itemsIn(lines: readonly Line[]): Item[] {
  const items: Item[] = [];
  for (const line of lines) {
    const last = items.at(-1);
    if (line.item) items.push({ ...line.item });
    else if (last?.endLine === line.number - 1 && line.text.search(/\S/) > last.indent) {
      last.text += ` ${line.text.trim()}`;
      last.endLine = line.number;
    }
  }
  return items;
}

export function tick(line: string): string {
  return line.replace(/^(\s*(?:[-*+]|\d+[.)])\s+)\[[ ~-]?\]/, '$1[x]');
}

export interface Label {
  /** In lower case. */
  name: string;
  value: string;
  /** The column at which the value starts. */
  start: number;
  bold: boolean;
}

const LABEL =
  /^\s*(?:[-*+]\s+)?(\*\*|__)?(\p{L}[\p{L} /-]{0,40})(?:\1)?(?:\([^)]{0,80}\)|\s\([^)]{0,80}\))?(?:\1)?\s?[:：](?:\1)?\s*/u;

/** Reads `**Goal:** x`, `**Goal**: x`, `- **Goal** (remark): x` and `Goal: x`. */
export function labelOn(text: string): Label | undefined {
  const found = text.includes(':') || text.includes('：') ? LABEL.exec(text) : null;
  if (!found) return undefined;
  const { 0: lead, 1: bold, 2: name = '' } = found;
  return { name: name.trim().toLowerCase(), value: text.slice(lead.length).trim(), start: lead.length, bold: !!bold };
}

export function setLabel(line: string, value: string): string {
  const lead = line.slice(0, labelOn(line)?.start);
  // Two trailing spaces are a line break in Markdown.
  const trail = line.slice(Math.max(lead.length, line.trimEnd().length));
  return `${lead}${/\s$/.test(lead) ? '' : ' '}${value}${trail}`;
}

/** Text without emphasis marks. */
export function plain(text: string): string {
  return text.replace(/\*\*|~~|`/g, '').trim();
}

/**
 * Text from its first letter or digit on, without an emoji or marks before it. A pattern with a class of Unicode takes
 * a millisecond to compile, so the others start from here and need none.
 */
export function undecorated(text: string): string {
  const start = text.search(/[\p{L}\p{N}]/u);
  return start < 0 ? '' : text.slice(start);
}

/** Text from a person or an agent, made unable to start a new row, heading or field. */
export function oneLine(text: string): string {
  return text
    .split(/[\p{Cc}\u2028\u2029]+/u)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
}
