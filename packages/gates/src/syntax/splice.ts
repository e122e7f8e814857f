import type { Span } from './structure.ts';

export interface Splice extends Span {
  text: string;
}

/** Applies edits to a text. An edit that lies inside another is dropped. */
export function splice(text: string, edits: readonly Splice[]): string {
  const isInsertion = ({ start, end }: Span): number => Number(start === end);
  const ordered = edits.toSorted((a, b) => a.start - b.start || isInsertion(b) - isInsertion(a) || b.end - a.end);
  let result = '';
  let position = 0;
  for (const edit of ordered) {
    if (edit.start < position) continue;
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}

/** An edit that removes a span but keeps its line breaks. */
export function erase(text: string, { start, end }: Span, replacement = ''): Splice {
  return { start, end, text: replacement + text.slice(start, end).replace(/[^\r\n]/g, '') };
}
