import { groupBy } from '@pan/usage';
import type { Codebase } from '../codebase.ts';
import { go, java, rust } from './compiled.ts';
import { Finder } from './finder.ts';
import { javascript } from './javascript.ts';
import { python } from './python.ts';

const LANGUAGES = [javascript, python, go, java, rust];

/** Which file imports which. It is read from the text, and misses what is loaded by a computed name. */
export class ImportGraph {
  /** Every file in a language that is read, with the files that it imports. */
  readonly imports = new Map<string, string[]>();
  readonly #importers: Map<string, { from: string }[]>;

  /** What matches `skipped` is not read. */
  constructor(codebase: Codebase, skipped?: RegExp) {
    const finder = new Finder(codebase);
    for (const { files, reader } of LANGUAGES) {
      const read = reader(finder);
      for (const file of codebase.files.filter((path) => files.test(path))) {
        const text = skipped ? codebase.text(file).replace(skipped, '') : codebase.text(file);
        this.imports.set(
          file,
          [...new Set(read(file, text))].filter((other) => other !== file),
        );
      }
    }
    const edges = [...this.imports].flatMap(([from, imported]) => imported.map((to) => ({ from, to })));
    this.#importers = groupBy(edges, ({ to }) => to);
  }

  importersOf(file: string): string[] {
    return (this.#importers.get(file) ?? []).map(({ from }) => from);
  }

  /** Every other file from which imports lead to one of these, the nearest first. */
  dependentsOf(files: readonly string[]): string[] {
    return [...reach(files, (file) => this.importersOf(file))].slice(new Set(files).size);
  }

  /** These files, and every one to which their imports lead. */
  dependenciesOf(files: readonly string[]): Set<string> {
    return reach(files, (file) => this.imports.get(file) ?? []);
  }
}

function reach(files: readonly string[], next: (file: string) => string[]): Set<string> {
  const reached = new Set(files);
  for (const file of reached) for (const other of next(file)) reached.add(other);
  return reached;
}
