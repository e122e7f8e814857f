import type { Tree } from '@pan/repo';
import type { ChangedFile } from '../change.ts';
import type { Lab } from '../lab/lab.ts';
import { testSideEdits } from '../lab/test-side.ts';
import { blankedTree } from './blanked.ts';
import { type NewSymbol, newSymbols } from './new-symbols.ts';

/** The ways to take a change away from its tests. */
export interface Undoing {
  sourceFiles: readonly ChangedFile[];
  symbols: readonly NewSymbol[];
  /** The old source under the new tests. */
  base: Tree;
  /** The new source with empty functions. It is built ahead only if there are new names, which the base lacks. */
  blanked: Tree | undefined;
}

/** It runs no test, so it can be done while the suite runs. */
export async function undoingOf(lab: Lab, sourceFiles: readonly ChangedFile[]): Promise<Undoing> {
  const symbols = await newSymbols(lab.change, sourceFiles);
  const base = await lab.mix('base', await testSideEdits(lab.change, 'head'));
  const blanked = symbols.length > 0 ? await blankedTree(lab, sourceFiles, 'empty', []) : undefined;
  return { sourceFiles, symbols, base, blanked };
}
