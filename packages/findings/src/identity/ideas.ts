import { FAULTS, FILLER, SYNONYMS } from './vocabulary.ts';

const ROWS = [...Object.entries(FAULTS), ...Object.entries(SYNONYMS)];
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;
let reader: RegExp | undefined;

/** What a text speaks of: its words without filler and endings, and with one name for those that mean the same. */
export function ideasIn(text: string): Set<string> {
  reader ??= new RegExp(`(?:${ROWS.map(([, words]) => `(${words})`).join('|')})(?![^ ])|[^ ]+`, 'g');
  const words = text
    .normalize('NFKC')
    .replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})(?!Error)/gu, ' ')
    .toLowerCase()
    .replace(/[<>]=/g, ' or equal ')
    .replace(/\blines? \d+|\w:\d+|\beven (?=if|when|though|after)|\.\.\//g, (place) =>
      place === '../' ? ' dot dot ' : ' ',
    )
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ');
  const ideas = new Set<string>();
  for (const [word, ...rows] of words.matchAll(reader)) {
    const idea = ROWS[rows.findIndex(Boolean)]?.[0];
    if (idea) ideas.add(idea in FAULTS ? `!${idea}` : idea);
    else if (UNSPACED.test(word)) for (let at = 1; at < word.length; at++) ideas.add(word.slice(at - 1, at + 1));
    else if (!FILLER.has(word)) ideas.add(stem(word));
  }
  return ideas;
}

export function isFault(idea: string): boolean {
  return idea.startsWith('!');
}

function stem(word: string): string {
  return word
    .replace(/(?<=\p{L}{3})(?:ations?|ions?|ing|ie[sd]|e[sd]|ly|(?<!s)s|[ey])$/u, '')
    .replace(/(\p{L})\1$/u, '$1')
    .slice(0, 6);
}
