import type { Line } from './outline.ts';
import { oneLine, plain } from './syntax.ts';

export interface Table {
  /** The line of the header row. */
  line: number;
  /** In lower case. */
  headers: string[];
  rows: { line: number; cells: string[] }[];
}

const BAR = /(?<!\\)\|/;

export function tablesIn(lines: readonly Line[]): Table[] {
  const tables: Table[] = [];
  let open: Table | undefined;
  for (const [index, { text, number, heading }] of lines.entries()) {
    const above = lines[index - 1]?.text ?? '';
    if (heading || !text.includes('|')) open = undefined;
    else if (open) open.rows.push({ line: number, cells: cellsOf(text) });
    else if (above.includes('|') && /^[\s|:-]+$/.test(text) && text.includes('-')) {
      open = { line: number - 1, headers: cellsOf(above).map((cell) => plain(cell).toLowerCase()), rows: [] };
      tables.push(open);
    }
  }
  return tables;
}

function cellsOf(row: string): string[] {
  const cells = row.split(BAR).map((cell) => cell.trim().replaceAll('\\|', '|'));
  return cells.slice(cells[0] === '' ? 1 : 0, cells.at(-1) === '' ? -1 : undefined);
}

export function columnOf(table: Table, header: RegExp): number | undefined {
  const column = table.headers.findIndex((title) => header.test(title));
  return column < 0 ? undefined : column;
}

/** Changes the text of one cell, and leaves its padding and the other cells as they are. */
export function editCell(row: string, column: number | undefined, edit: (cell: string) => string): string {
  const parts = row.split(BAR);
  const index = (column ?? Number.NaN) + (parts[0]?.trim() === '' ? 1 : 0);
  const cell = parts[index];
  if (cell === undefined || (index === parts.length - 1 && cell.trim() === '')) return row;
  const text = cell.trim();
  const edited = edit(text);
  if (edited !== text) parts[index] = text === '' ? ` ${edited} ` : cell.replace(text, () => edited);
  return parts.join('|');
}

export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => oneLine(cell).replaceAll('|', '\\|')).join(' | ')} |`;
}
