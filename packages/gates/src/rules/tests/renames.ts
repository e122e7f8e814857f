import type { Diff } from '../../integrity/diff.ts';
import { hasWord, wordsOf } from '../../syntax/code.ts';

const STRING_OR_WORD = /"(?:[^"]|"(?![ \0]|$))*"|[\p{L}_$][\p{L}\p{N}_$]*/gu;

/** Spells alike the names that a source file has lost and those that it has gained, so that a rename changes no check. */
export function withoutRenames({ files }: Diff): (code: string) => string {
  const renamed = new Set<string>();
  for (const { before, after } of files) {
    if (before?.role !== 'source' || !after?.language) continue;
    const [old, now] = [wordsOf(before.changes), wordsOf(after.changes)];
    const lost = [...old].filter((word) => !now.has(word) && !hasWord(after.text, word));
    const gained = lost.length > 0 ? [...now].filter((word) => !old.has(word) && !hasWord(before.text, word)) : [];
    for (const word of gained.length > 0 ? [...lost, ...gained] : []) renamed.add(word);
  }
  return (code) =>
    code.replace(STRING_OR_WORD, (word) => (renamed.has(word) && !/^(true|false|null)$/i.test(word) ? '_' : word));
}
