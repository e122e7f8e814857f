import { stripVTControlCharacters } from 'node:util';
import type { Reason } from '@pan/gates';
import { type Content, code, details, diff, html, list, muted, note, output } from '@pan/page';
import { placeOf } from '@pan/page/words';
import { clip } from '../wording.ts';

const MAX_DETAIL = 4000;

/** Text in which backticks mark commands. Nothing else in it has a meaning. */
export function prose(text: string): Content {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? code(part) : part));
}

/** The first few, and the rest a click away. */
export function shortList(items: readonly Content[], shown = 5): Content {
  if (items.length <= shown + 1) return list(items);
  return list([...items.slice(0, shown), details(`${items.length - shown} more`, list(items.slice(shown)))]);
}

export function reasonList(reasons: readonly Reason[]): Content {
  return shortList(
    reasons.map(({ message, excerpt, detail, ...reason }) => [
      prose(message),
      note([code(reason.code), reason.file && muted(html` · ${placeOf(reason)}`)]),
      excerpt && diff(excerpt),
      detail && details('Output', output(clip(stripVTControlCharacters(detail), MAX_DETAIL))),
    ]),
  );
}
