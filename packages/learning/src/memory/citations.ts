import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { codeIn } from '@pan/findings';
import { isInside, PanError, realPathOf } from '@pan/store';

const WORD = /[\p{L}\p{N}_$]+/gu;

/** Citations of one working tree, whose files are each read once. */
export class Citations {
  readonly #code: ReturnType<typeof codeIn>;
  readonly #words = new Map<string, Set<string>>();

  constructor(private readonly root: string) {
    this.#code = codeIn(root);
  }

  /** Why `path` or `path#symbol` does not hold, if it does not. */
  faultIn(citation: string): string | undefined {
    const [file, symbol] = partsOf(citation);
    const path = join(this.root, file);
    if (posix.normalize(file) === '.' || /[<>\p{Cc}]/u.test(citation)) return `"${citation}" is no path or path#symbol`;
    if (!existsSync(path)) return `${file} does not exist`;
    if (!isInside(realPathOf(this.root), realPathOf(path))) return `${file} is outside the project`;
    if (symbol === '') return undefined;
    const words = this.#words.get(file) ?? new Set(this.#code.read(file)?.match(WORD));
    this.#words.set(file, words);
    // `Basket.total` is declared in two places.
    const wanted = symbol.match(WORD);
    return wanted?.every((word) => words.has(word)) ? undefined : `the name "${symbol}" does not occur in ${file}`;
  }

  /** Citations as somebody typed them, spelled from the root. Throws unless all hold. */
  checked(typed: readonly string[]): string[] {
    const all = typed.flatMap((list) => list.split(',')).filter((citation) => citation.trim());
    const spelled = all.map((citation) => {
      const [file, symbol] = partsOf(citation.trim());
      return `${this.#code.locate(file)}${symbol && `#${symbol}`}`;
    });
    const faults = spelled.flatMap((citation) => this.faultIn(citation) ?? []);
    if (faults.length === 0) return [...new Set(spelled)];
    throw new PanError('citation_broken', `A citation does not hold: ${faults.join('; ')}.`, {
      fix: "Cite `path` or `path#symbol`, from the project's root, as the working tree has it.",
    });
  }
}

function partsOf(citation: string): [file: string, symbol: string] {
  const [file = '', ...symbol] = citation.split('#');
  return [file, symbol.join('#')];
}
