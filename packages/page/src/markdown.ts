import { type Fill, fillIn } from './template.ts';

class Markdown {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}

export type { Markdown };
export type Inline = Fill<Markdown>;

// GitHub finds mentions, references, addresses and emoji after escapes are undone, but never inside code.
const COMES_ALIVE = /@|#\d|gh-\d|:\/\/|www\.|:[\w+-]+:/i;
const WORD_OR_MARK = /[^\s`|\\]+|[`|\\]/g;

/** GitHub's Markdown. Each fill becomes one line of plain text, which is safe in a table's cell too. */
export function md(parts: TemplateStringsArray, ...fills: Inline[]): Markdown {
  return new Markdown(fillIn(parts, fills, (fill) => fill instanceof Markdown, escapeMarkdown));
}

export function mdTable(headings: readonly Inline[], rows: readonly (readonly Inline[])[]): Markdown {
  const line = (cells: readonly Inline[]): Markdown => md`|${cells.map((cell) => md` ${cell} |`)}\n`;
  return md`${line(headings)}|${headings.map(() => md`---|`)}\n${rows.map(line)}`;
}

function escapeMarkdown(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(WORD_OR_MARK, (word) => {
      if (word === '`') return '&#96;';
      return COMES_ALIVE.test(word) ? `\`${word}\`` : word.replace(/[\\|*_[\]<>~&#$]/g, '\\$&');
    })
    .replace(/^( ?)([-+=])/, '$1\\$2')
    .replace(/^( ?\d+)([.)])(?= |$)/, '$1\\$2');
}
