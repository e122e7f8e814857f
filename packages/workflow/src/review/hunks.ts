import { digestOf, PASSES } from '@pan/findings';
import { structuredPatch } from 'diff';

export interface Hunk {
  file: string;
  /** In the file as it is now. */
  line: number;
  /** Each line with its number and its sign. */
  text: string;
}

const CONTEXT = 6;
// Past this, a file counts as rewritten. Finding the least difference would take long and tell little.
const MAX_EDITS = 2_000;

export function hunksOf(file: string, before: string, after: string): Hunk[] {
  const options = { context: CONTEXT, stripTrailingCr: true, maxEditLength: MAX_EDITS };
  const rewritten = { newStart: 1, lines: after.split(/\r?\n/).map((line) => `+${line}`) };
  const hunks = structuredPatch(file, file, before, after, '', '', options)?.hunks ?? [rewritten];
  return hunks.map(({ newStart, lines }) => {
    let number = newStart;
    const numbered = lines
      .filter((line) => !line.startsWith('\\'))
      .map((line) => `${(line.startsWith('-') ? '' : String(number++)).padStart(5)} ${line}`);
    return { file, line: newStart, text: numbered.join('\n') };
  });
}

/**
 * The order in which a pass, counted from 1, meets the hunks. The seed shuffles them, and each pass starts at another
 * point, since attention fades: what one pass reads last, another reads early.
 */
export function inOrderOf(pass: number, seed: number, hunks: readonly Hunk[]): Hunk[] {
  const shuffled = hunks
    .map((hunk) => ({ hunk, rank: digestOf(`${seed} ${hunk.file} ${hunk.line}`) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ hunk }) => hunk);
  const start = Math.round((((pass - 1) % PASSES) * hunks.length) / PASSES);
  const turned = [...shuffled.slice(start), ...shuffled.slice(0, start)];
  return pass % 2 === 0 ? [...turned.slice(0, 1), ...turned.slice(1).reverse()] : turned;
}
