const PROSE = 'summary|evidence|quote|input|failing_input|reason|what|why';
const KEYS = `${PROSE}|class|severity|file|line|symbol|id|status|lens`;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'`;

const IS_PROSE = new RegExp(`^(?:${PROSE}):`, 'i');
const BLOCK_FIELD = new RegExp(`^(\\s*(?:- +)?)((?:${PROSE}): +|(?:file|symbol): +(?=[\`@*]))(\\S.*)$`, 'i');
const FLOW_ITEM = /^(\s*- +\{\s*)(.*?)(\s*\},?\s*(?:#[^"'}]*)?)$/;
const FLOW_FIELD = new RegExp(
  `([\\w-]+: +)((?:${QUOTED})(?=, *[\\w-]+: |,?$)|.*?(?=, *(?:${KEYS}): |,?$))(,? *)`,
  'giy',
);
const WHOLLY_QUOTED = new RegExp(`^(?:${QUOTED})\\s*(?:#.*)?$`, 's');
// Nobody types a longer line, and what a program wrote needs no mending.
const LONGEST_TYPED = 10_000;

/**
 * Quotes the prose that an agent left bare. To YAML a colon, a comma, a `#` or a backtick in it is syntax, which either
 * fails or cuts the text short. Every line stays where it was.
 */
export function quoteProse(typed: readonly string[]): string[] {
  if (typed.some(({ length }) => length > LONGEST_TYPED)) return [...typed];
  const lines = typed.map((line) => line.replaceAll('\u00A0', ' ').replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)));
  const mended: string[] = [];
  while (mended.length < lines.length) {
    const line = lines[mended.length] ?? '';
    const [, lead = '', key, start = ''] = BLOCK_FIELD.exec(line) ?? [];
    if (key === undefined || isInFlow(mended.at(-1), line)) {
      mended.push(line.replace(FLOW_ITEM, (_, open, fields: string, close) => open + quoteFields(fields) + close));
      continue;
    }
    let end = mended.length + 1;
    while (end < lines.length && !lines[end]?.slice(0, lead.length + 1).trim()) end++;
    while (!lines[end - 1]?.trim()) end--;
    const value = [start, ...lines.slice(mended.length + 1, end)].join('\n');
    mended.push(...(lead + key + (/^[|>][-+\d]*\s*$/.test(start) ? value : quoted(value))).split('\n'));
  }
  return mended;
}

/** Whether the line continues a `{ ... }` that is wrapped over several. */
function isInFlow(previous: string | undefined, line: string): boolean {
  return /[,{]\s*$/.test(previous ?? '') && /[,}"']\s*$/.test(line);
}

function quoteFields(fields: string): string {
  return fields.replace(FLOW_FIELD, (all, key: string, value: string, comma: string) =>
    IS_PROSE.test(key) || value.startsWith('`') ? key + quoted(value) + comma : all,
  );
}

function quoted(value: string): string {
  const text = value.trimEnd();
  if (WHOLLY_QUOTED.test(text)) return text.startsWith('"') ? keepBackslashes(text) : text;
  // A quote that is never closed is for YAML to refuse.
  if (/^(?:"[^"]*|'[^']*)$/.test(text)) return text;
  return `'${text.replace(/^"(?![^"]*" )(.*)"$/s, '$1').replaceAll("'", "''")}'`;
}

/** A backslash that is no usual escape, as in `\d+`, is part of the code that is quoted. */
function keepBackslashes(text: string): string {
  return text.replace(/\\(?:(["\\nrt]|u[\da-fA-F]{4})|.)/g, (all, usual?: string) => (usual ? all : `\\${all}`));
}
