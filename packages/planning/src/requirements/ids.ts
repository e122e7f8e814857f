/** Source of a pattern for `GLZ-01`, `GLZ-UI-01`, `G2Z-F01`, `REQ-GLAZE` and `R1`. */
export const REQUIREMENT_ID = String.raw`[A-Z][A-Z0-9]*(?:[-_][A-Z0-9]+)+(?:\.\d+)*[a-z]?|[A-Z]{1,5}\d+(?:\.\d+)*[a-z]?`;

const ID_OR_RANGE = new RegExp(
  String.raw`(?<![\w-])(?:([A-Z][A-Z0-9-]{0,40}-)(\d{1,3})\s?(?:\.\.\.?|…|–|~|to|through|thru)\s?(?:\1)?(\d{1,3})|(?:${REQUIREMENT_ID}))(?![\w-])`,
  'g',
);

/** The ids in a line such as `[GLZ-01, GLZ-03..05] (see note)`. Ranges are spelled out. */
export function requirementIdsIn(text: string): string[] {
  const listed = text.replace(/(?<=\S\s?)\([^()]*\)/g, '');
  if (/^\W*(tbd|none|n\/a)\b/i.test(listed)) return [];
  const ids = [...listed.matchAll(ID_OR_RANGE)].flatMap(([id, prefix, from = '', to]) =>
    prefix === undefined
      ? [id]
      : Array.from(
          { length: Number(to) - Number(from) + 1 },
          (_, step) => prefix + String(Number(from) + step).padStart(from.length, '0'),
        ),
  );
  return [...new Set(ids)];
}

export function sameId(a: string, b: string): boolean {
  return a.toUpperCase() === b.toUpperCase();
}
