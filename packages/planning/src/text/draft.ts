/** Edits a text by its original line numbers. Lines that are not edited keep their bytes, endings included. */
export class Draft {
  private readonly bom: string;
  private readonly eol: string;
  private readonly lines: { text: string | undefined; ending: string; after: string[] }[];

  constructor(source: string) {
    this.bom = source.startsWith('\uFEFF') ? '\uFEFF' : '';
    const parts = source.slice(this.bom.length).split(/(\r\n|\n|\r)/);
    this.eol = parts[1] ?? '\n';
    // Line 0 does not exist in the text. It holds what is inserted before the first line.
    this.lines = [{ text: undefined, ending: this.eol, after: [] }];
    for (let index = 0; index < parts.length; index += 2) {
      this.lines.push({ text: parts[index], ending: parts[index + 1] ?? '', after: [] });
    }
  }

  /** The number of the last line that is not blank. */
  get end(): number {
    return Math.max(
      0,
      this.lines.findLastIndex(({ text }) => text?.trim()),
    );
  }

  line(number: number): string {
    return this.lines[number]?.text ?? '';
  }

  edit(number: number, change: (line: string) => string): this {
    const line = this.lines[number];
    if (line?.text !== undefined) line.text = change(line.text);
    return this;
  }

  insertAfter(number: number, ...texts: string[]): this {
    this.lines[number]?.after.push(...texts);
    return this;
  }

  remove(from: number, to: number = from): this {
    for (const line of this.lines.slice(from, to + 1)) line.text = undefined;
    return this;
  }

  toString(): string {
    const kept = this.lines.flatMap(({ text, ending, after }) =>
      [...(text === undefined ? [] : [text]), ...after].map((line) => ({ line, ending: ending || this.eol })),
    );
    // A text that ends in a line break has an empty last line, so the last line never has an ending.
    return this.bom + kept.map(({ line, ending }, index) => (index < kept.length - 1 ? line + ending : line)).join('');
  }
}
