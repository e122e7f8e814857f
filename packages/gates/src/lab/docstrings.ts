const NAME_OR_STRING = /^[ \t]*(?:async[ \t]+)?(?:def|class)[ \t]+(\w+)|("""|''').*?\2/gms;

/** Python source with the doctests that it had `before`, wherever an edit has done more than add to them. */
export function withOldDoctests(source: string, before: string): string {
  if (!before.includes('>>>')) return source;
  const old = new Map<string, string>();
  mapDocstrings(before, (owner, text) => old.set(owner, text) && text);
  return mapDocstrings(source, (owner, text) => {
    const earlier = old.get(owner) ?? text;
    return examplesIn(text).startsWith(examplesIn(earlier)) ? text : earlier;
  });
}

/** A triple-quoted string is known by the definition above it, and its place among those of that name. */
function mapDocstrings(source: string, map: (owner: string, text: string) => string): string {
  const seen = new Map<string, number>();
  let name = '';
  return source.replace(NAME_OR_STRING, (text, defined: string | undefined) => {
    name = defined ?? name;
    if (defined) return text;
    const place = (seen.get(name) ?? 0) + 1;
    seen.set(name, place);
    return map(`${name} ${place}`, text);
  });
}

/** Each prompt with what it prints, down to the next empty line. */
function examplesIn(docstring: string): string {
  const examples = docstring.slice(3, -3).match(/>>>.*(\r?\n[ \t]*\S.*)*/g) ?? [];
  return examples.map((example) => `${example.trim().replace(/\s+/g, ' ')} `).join('');
}
