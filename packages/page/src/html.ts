import { type Fill, fillIn } from './template.ts';

/** Markup. Outside this package only `html` makes it, so text cannot turn into it. */
export class Html {
  readonly #markup: string;

  constructor(markup: string) {
    this.#markup = markup;
  }

  toString(): string {
    return this.#markup;
  }
}

export type Content = Fill<Html>;

/** Escapes every fill, for an element's content or a quoted attribute. */
export function html(parts: TemplateStringsArray, ...fills: Content[]): Html {
  return new Html(fillIn(parts, fills, (fill) => fill instanceof Html, escapeHtml));
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
