const MOST_SHOWN = 25;

/** Somebody else's words cannot move the cursor or pass for another row. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** Rows of cells, lined up. A cell may be indented. */
export function columns(rows: readonly string[][]): string {
  const cells = rows.map((row) => row.map((cell) => cell.replace(/\p{Cc}+/gu, ' ')));
  const widths = widthsOf(cells);
  const lineOf = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return cells.map((row) => lineOf(row).trimEnd()).join('\n');
}

/** For `columns`, where all but the first hold figures. */
export function withFiguresRight(rows: readonly string[][]): string[][] {
  const widths = widthsOf(rows);
  return rows.map((row) => row.map((cell, column) => (column > 0 ? cell.padStart(widths[column] ?? 0) : cell)));
}

/** A title over its items, or nothing if there are none. The JSON has those that do not fit. */
export function listed(title: string, items: readonly string[], most: number = MOST_SHOWN): string {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  const shown = items.slice(0, most).map((item) => item.replace(/\p{Cc}+/gu, ' '));
  return items.length > 0 ? [`${title}:`, ...shown, ...rest].join('\n  ') : '';
}

export function counted(title: string, counts: Record<string, number>): string {
  const lines = Object.entries(counts).map(([name, count]) => `${String(count).padStart(4)}  ${name}`);
  return listed(title, lines);
}

export function titled(title: string, body: string): string {
  return body && `${title}\n${body}`;
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

function widthsOf(rows: readonly string[][]): number[] {
  return (rows[0] ?? []).map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
}
