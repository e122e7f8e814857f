import { dirname } from 'node:path/posix';
import { roleOf } from '@pan/runners';
import { tally } from '../tally.ts';
import type { Codebase } from './codebase.ts';
import { cyclesIn } from './cycles.ts';
import { ImportGraph } from './imports/graph.ts';

const LISTED = 15;

// TypeScript's imports of types are gone at run time, and Rust's `mod` only says where a module lives.
const NO_COUPLING = /^(?:import|export) type\b[^'"=]{0,2000}['"].*|^(?:pub\S* )?mod \w+;/gm;

export interface Coupling {
  modules: number;
  imports: number;
  /** Each is a group of files that all import each other, directly or not. */
  cycles: string[][];
  most_imported: Record<string, number>;
  most_importing: Record<string, number>;
  /** The busiest links between folders, as `from -> to`. */
  between_folders: Record<string, number>;
}

/** How the source files hang together. Tests are left out. */
export function analyzeImports(codebase: Codebase): Coupling {
  const source = new Map(
    [...new ImportGraph(codebase, NO_COUPLING).imports].filter(([file]) => roleOf(file) === 'source'),
  );
  const edges = [...source].flatMap(([from, imported]) => imported.map((to) => ({ from, to })));
  const top = (of: typeof edges, keyOf: (edge: (typeof edges)[number]) => string): Record<string, number> =>
    Object.fromEntries(tally(of, keyOf).slice(0, LISTED));
  return {
    modules: source.size,
    imports: edges.length,
    cycles: cyclesIn(source),
    most_imported: top(edges, ({ to }) => to),
    most_importing: top(edges, ({ from }) => from),
    between_folders: top(
      edges.filter(({ from, to }) => dirname(from) !== dirname(to)),
      ({ from, to }) => `${dirname(from)} -> ${dirname(to)}`,
    ),
  };
}
