import { saysDone } from '../roadmap/status-words.ts';
import { Draft } from '../text/draft.ts';
import { tick } from '../text/syntax.ts';
import { editCell } from '../text/table.ts';
import { parseRequirements } from './requirements.ts';

/** Ticks each requirement's box and its traceability row together. A line that several share waits for all of them. */
export function tickRequirements(text: string, file: string, ids: readonly string[]): string {
  const { items, traceability } = parseRequirements(text, file);
  const wanted = new Set(ids.map((id) => id.toUpperCase()));
  const done = new Set([...wanted, ...items.filter(({ ticked }) => ticked).map(({ id }) => id.toUpperCase())]);
  const waiting = new Set(items.filter(({ id }) => !done.has(id.toUpperCase())).map(({ line }) => line));
  const draft = new Draft(text);
  for (const { id, line } of items) if (wanted.has(id.toUpperCase()) && !waiting.has(line)) draft.edit(line, tick);
  for (const row of traceability) {
    const listed = row.ids.map((id) => id.toUpperCase());
    if (!listed.some((id) => wanted.has(id)) || !listed.every((id) => done.has(id))) continue;
    draft.edit(row.line, (line) => editCell(line, row.statusColumn, (cell) => (saysDone(cell) ? cell : 'Complete')));
  }
  return draft.toString();
}
