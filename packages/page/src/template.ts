/** What a template takes. Text is escaped, and `false`, `null` and `undefined` leave nothing. */
export type Fill<Safe> = Safe | string | number | false | null | undefined | readonly Fill<Safe>[];

// Control characters, and the marks that reorder what a reader sees.
const UNSEEN = /[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu;

/** Joins a template's own parts, which are trusted, with its fills, which are not unless they are of the `Safe` class. */
export function fillIn<Safe extends object>(
  parts: TemplateStringsArray,
  fills: readonly Fill<Safe>[],
  isSafe: (fill: unknown) => boolean,
  escapeText: (text: string) => string,
): string {
  const render = (fill: Fill<Safe>): string => {
    if (Array.isArray(fill)) return fill.map(render).join('');
    if (fill === false || fill === null || fill === undefined) return '';
    return isSafe(fill) ? String(fill) : escapeText(String(fill).replace(/\r\n?/g, '\n').replace(UNSEEN, '\uFFFD'));
  };
  return parts.map((part, index) => part + render(fills[index])).join('');
}
