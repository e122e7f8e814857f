const VAGUE =
  /\b(appropriate(?:ly)?|as needed|easy|easily|efficient(?:ly)?|etc|fast|gracefully|intuitive(?:ly)?|properly|quickly|reasonable|robust|user-friendly)\b/i;

/** What keeps a criterion from being an EARS sentence, or undefined if it is one. */
export function earsFault(criterion: string): string | undefined {
  const [, lead, response] = /^(.*?)\bshall\b(.*)$/is.exec(criterion) ?? [];
  if (lead === undefined || response === undefined) return 'it has no SHALL';
  if (!/[\p{L}\p{N}]/u.test(response.replace(/^\s*not\b/i, ''))) return 'nothing follows SHALL';
  const [, keyword, rest = ''] = /^\s*(when|while|where|if)\b(.*)$/is.exec(lead) ?? [];
  if (keyword === undefined)
    return /^\s*the\s+\S/i.test(lead) ? undefined : 'it starts with none of WHEN, WHILE, WHERE, IF and THE';
  const subject = [...rest.matchAll(/\bthe\s+\S/gi)].at(-1);
  if (!subject) return 'it does not say who SHALL act';
  return /[\p{L}\p{N}]/u.test(rest.slice(0, subject.index).replace(/\bthen\b/i, ''))
    ? undefined
    : `${keyword.toUpperCase()} has no condition, or SHALL no subject`;
}

/** A word in the response that no test could decide. */
export function vagueWord(criterion: string): string | undefined {
  return VAGUE.exec(criterion.split(/\bshall\b/i)[1] ?? '')?.[1];
}
