import type { Change, ChangedFile } from '../change.ts';
import { outlineOf } from '../lab/outlines.ts';
import type { OutlinedSymbol } from '../syntax/index.ts';

export interface NewSymbol extends OutlinedSymbol {
  file: string;
}

/** What each changed source file declares that it did not declare before. */
export async function newSymbols({ base, head }: Change, sourceFiles: readonly ChangedFile[]): Promise<NewSymbol[]> {
  const perFile = sourceFiles.map(async ({ path, oldPath }) => {
    const [before, after] = await Promise.all([outlineOf(base, oldPath), outlineOf(head, path)]);
    const known = new Set(before?.symbols.map(({ name, exported }) => `${name} ${exported}`));
    return (after?.symbols ?? [])
      .filter(({ name, exported }) => !known.has(`${name} ${exported}`))
      .map((symbol) => ({ ...symbol, file: path }));
  });
  return (await Promise.all(perFile)).flat();
}
