import type { Planning } from '@pan/planning';
import { roleOf } from '@pan/runners';
import { PanError } from '@pan/store';
import { Codebase } from '../codebase/codebase.ts';
import { markdownUnder } from '../markdown-files.ts';
import { type Passage, passagesOf } from './passages.ts';

const COMMON = new Set(
  `a about an and are as at be been but by can could did do does for from had has have how i if in is it its me my not
  of on or our should so that the their them there these they this to us was we were what when where which who why will
  with would you`.split(/\s+/),
);

// The usual constants of BM25: how soon repeats stop counting, and how much length counts against a passage.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

export interface Retrieval {
  /** The files that were searched. */
  searched: number;
  /** The best first. `citation` is `file:line-line`. */
  sources: (Passage & { citation: string; score: number })[];
}

/** The passages of the planning files and the project's docs that bear most on a question. */
export async function retrieve(planning: Planning, question: string, limit = 8): Promise<Retrieval> {
  const terms = [...new Set(termsIn(question))];
  if (terms.length === 0) {
    throw new PanError('usage', 'The question has no word to search for.', {
      fix: 'Name what you want to know about.',
    });
  }
  const docs = (await Codebase.of(planning)).files.filter((path) => /\.mdx?$/i.test(path) && roleOf(path) === 'docs');
  const files = [...markdownUnder(planning, planning.folder), ...docs];
  // A file may spell its accents as letters of their own, or as marks.
  const wanted = new RegExp([...terms, ...terms.map((term) => term.normalize('NFD'))].join('|'), 'iu');
  const passages = files
    .flatMap((file) => passagesOf(planning, file, wanted))
    .map((passage) => {
      const text = `${passage.heading} ${passage.text}`;
      const found = wanted.test(text) ? termsIn(text) : [];
      return { passage, counts: terms.map((term) => found.filter((one) => one === term).length) };
    });

  const usualLength = passages.reduce((sum, { passage }) => sum + passage.text.length, 0) / passages.length;
  const rarity = terms.map((_, at) => {
    const having = passages.filter(({ counts }) => counts[at]).length;
    return Math.log(1 + (passages.length - having + 0.5) / (having + 0.5));
  });
  const sources = passages
    .map(({ passage, counts }) => {
      const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * passage.text.length) / usualLength);
      return { passage, score: counts.reduce((sum, n, at) => sum + ((rarity[at] ?? 0) * n) / (n + damping), 0) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ passage, score }) => ({
      citation: `${passage.file}:${passage.line}-${passage.end_line}`,
      score: Number(score.toFixed(2)),
      ...passage,
    }));
  return { searched: files.length, sources };
}

/** Words without their English endings. Scripts that put no spaces between words are taken a sign at a time. */
function termsIn(text: string): string[] {
  const words =
    text
      .normalize()
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
      .toLowerCase()
      .match(/[\p{sc=Han}\p{sc=Kana}\p{sc=Hira}]|(?:(?![\p{sc=Han}\p{sc=Kana}\p{sc=Hira}])[\p{L}\p{N}\p{M}])+/gu) ?? [];
  return words.filter((word) => !COMMON.has(word)).map(stem);
}

function stem(word: string): string {
  return word.replace(/(?<=...)(?:ings?|ies|ied|ed|es|(?<!s)s|[ey])$/, '').replace(/(?<=..)([a-z])\1$/, '$1');
}
