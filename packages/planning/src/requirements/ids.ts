// Latin, Greek and Cyrillic letters, by range: a class of Unicode takes a millisecond to compile.
const CAPITAL = 'A-ZÀ-ÖØ-ÞĀ-ɏΆ-ΩЀ-Я';
const LETTER = `${CAPITAL}a-zß-öø-ÿά-ώа-џ`;

/** Source of a pattern for `GLZ-01`, `GLZ-UI-01`, `G2Z-F01`, `REQ-GLAZE` and `R1`. */
export const REQUIREMENT_ID = String.raw`[${CAPITAL}][${CAPITAL}0-9]*(?:[-_][${CAPITAL}0-9]+)+(?:\.\d+)*[a-z]?|[A-Z]{1,5}\d+(?:\.\d+)*[a-z]?`;

const ID_OR_RANGE = new RegExp(
  String.raw`(?<![\w${LETTER}-])(?:([${CAPITAL}][${CAPITAL}0-9-]{0,40}-)(\d{1,3})\s?(?:\.\.\.?|…|–|~|to|through|thru)\s?(?:\1)?(\d{1,3})|(?:${REQUIREMENT_ID}))(?![\w${LETTER}-])`,
  'g',
);
const TYPED_PREFIX = new RegExp(
  String.raw`(?<![\w${LETTER}./-])[${LETTER}][${LETTER}\u2010\u2011-]{0,40}[\u2010-\u2013-](?=\d)`,
  'g',
);
const NO_REQUIREMENT = /^(?:phase|plan|wave|step)-$/i;

/** Writes `glz-01`, or one with a word processor's hyphen, as `GLZ-01`. */
export function withPlainIds(text: string): string {
  // Most files need none of this, and then compile no pattern for it.
  if (!/[a-z]-\d|[^ -~]/.test(text)) return text;
  return text
    .normalize()
    .replace(TYPED_PREFIX, (prefix) =>
      NO_REQUIREMENT.test(prefix) ? prefix : prefix.toUpperCase().replace(/[\u2010-\u2013]/g, '-'),
    );
}

/** The ids in a line such as `[GLZ-01, GLZ-03..05] (see note)`. Ranges are spelled out. */
export function requirementIdsIn(text: string): string[] {
  const listed = withPlainIds(text.replace(/(?<=\S\s?)\([^()]*\)/g, ''));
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
