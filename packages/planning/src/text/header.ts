import { Draft } from './draft.ts';

/** Sets top-level keys in the frontmatter of a file that has some. Each value is YAML for one line. */
export function setHeader(text: string, values: Record<string, string>): string {
  const draft = new Draft(text);
  const numbers = Array.from({ length: draft.end }, (_, index) => index + 1);
  const [opening = 0, closing = 0] = numbers.filter((number) => draft.line(number).trimEnd() === '---');
  for (const [key, value] of Object.entries(closing > 0 ? values : {})) {
    const at = numbers.slice(opening, closing).find((number) => draft.line(number).startsWith(`${key}:`));
    if (at) draft.edit(at, () => `${key}: ${value}`);
    else draft.insertAfter(closing - 1, `${key}: ${value}`);
  }
  return draft.toString();
}
