import { Draft } from './draft.ts';
import { findHeading, type Line, linesUnder, outline } from './outline.ts';
import { lastFilled } from './sections.ts';
import { type Table, tableRow, tablesIn } from './table.ts';

/** A table that PAN keeps in a document. Its first column names the row. */
export interface KeptTable {
  /** The start of the heading above it. */
  title: string;
  headers: readonly string[];
}

export function rowsOf(text: string, file: string, kept: KeptTable): string[][] {
  return find(outline(text, file), kept).table?.rows.map(({ cells }) => cells) ?? [];
}

/** Adds a row, or replaces the one of the same name. Starts the table, and its section, if there is none. */
export function putRow(text: string, file: string, kept: KeptTable, cells: readonly string[]): string {
  const { heading, body, table } = find(outline(text, file), kept);
  const draft = new Draft(text);
  const row = tableRow(cells);
  const same = table?.rows.find((existing) => existing.cells[0] === cells[0]);
  if (same) return draft.edit(same.line, () => row).toString();
  if (table) return draft.insertAfter(table.rows.at(-1)?.line ?? table.line + 1, row).toString();
  const started = ['', tableRow(kept.headers), `${'|---'.repeat(kept.headers.length)}|`, row];
  if (heading) return draft.insertAfter(lastFilled(draft, heading, body), ...started).toString();
  return draft.insertAfter(draft.end, '', `## ${kept.title}`, ...started).toString();
}

function find(lines: Line[], { title, headers }: KeptTable): { heading?: Line; body: Line[]; table?: Table } {
  const heading = findHeading(lines, new RegExp(`^${title}`, 'i'));
  const body = heading ? linesUnder(lines, heading) : [];
  const table = tablesIn(body).find(
    (found) => found.headers.length === headers.length && found.headers[1]?.includes(headers[1]?.toLowerCase() ?? ''),
  );
  return { heading, body, table };
}
