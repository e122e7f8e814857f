// jsonc-parser's own `modify` reformats the lines around an edit and moves comments, so it cannot be undone exactly.
import { createScanner, type Node } from 'jsonc-parser';

/** Adds an item to an array, or with `key` a property to an object, in the file's own indentation and line endings. */
export function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', container.offset) + 1))?.[0] ?? '';
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const member = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', eol + outer + unit);

  const close = end(container) - 1;
  const tail = text.slice(0, close).trimEnd().length;
  const last = container.children?.at(-1);
  if (!last) return text.slice(0, tail) + member + eol + outer + text.slice(close);
  // The comma goes right after the last member, and the new one after any comment on it.
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, tail)}${member},${text.slice(tail)}`;
  return `${text.slice(0, end(last))},${text.slice(end(last), tail)}${member}${text.slice(tail)}`;
}

/** The white space before the end of an empty container, which `append` replaces. */
export function paddingOf(text: string, container: Node): string | undefined {
  if (container.children?.length) return undefined;
  const before = text.slice(0, end(container) - 1);
  return before.slice(before.trimEnd().length);
}

/** The inverse of `append`. `padding` is put back if the container is left empty. */
export function remove(text: string, member: Node, padding: string | undefined): string {
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const start = text.slice(0, member.offset).trimEnd().length;
  let before = text.slice(0, start);
  let after = text.slice(end(member));

  const ownComma = commaAfter(text, member);
  if (ownComma !== undefined) after = without(after, ownComma - end(member));
  else if (previous) before = without(before, commaAfter(text, previous) as number);

  const emptied = siblings.length === 1 && /^\s*[\]}]/.test(after);
  if (emptied && padding !== undefined) return before + padding + after.trimStart();
  // If more follows on the member's line, that line has to stay: the one above may end in a comment.
  const endsLine = /^[ \t]*\r?\n/.test(after);
  const aboveIsComment = /\/\/.*$/.test(text.slice(previous ? end(previous) : member.parent?.offset, start));
  return before + (aboveIsComment && !endsLine ? text.slice(start, member.offset) : '') + after;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(end(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function without(text: string, offset: number): string {
  return text.slice(0, offset) + text.slice(offset + 1);
}

function end(node: Node): number {
  return node.offset + node.length;
}
