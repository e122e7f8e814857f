import { PanError } from '@pan/store';
import { isMap, isNode, isScalar, isSeq } from 'yaml';

export interface Source {
  file: string;
  lineAt(offset: number): number;
}

export function malformed(file: string, line: number | undefined, message: string, fix: string): PanError {
  const place = line === undefined ? file : `${file}, line ${line}`;
  return new PanError('invalid_verdict', `${place}: ${message}`, { fix, file, line });
}

/** `Needs fixes` and `needs-fixes` are `needs_fixes`. */
export function wordOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('_');
}

/** A value in a verdict block, which knows its name and line so that it can say what is wrong with it. */
export class Field {
  #places: Map<string, number> | undefined;

  constructor(
    private readonly node: unknown,
    private readonly source: Source,
    readonly name: string,
    /** Its own, or its parent's if it is absent. */
    readonly line: number,
  ) {}

  get keys(): string[] {
    return [...this.#placesOfKeys().keys()];
  }

  /** The first of these keys that is there. */
  get(name: string, ...aliases: string[]): Field {
    const places = this.#placesOfKeys();
    const at = places.get([name, ...aliases].find((key) => places.has(key)) ?? name) ?? -1;
    const pair = isMap(this.node) ? this.node.items[at] : undefined;
    return this.#child(pair?.value, this.name ? `${this.name}.${name}` : name, pair?.key);
  }

  items(): Field[] {
    if (isSeq(this.node)) return this.node.items.map((item, at) => this.#child(item, `${this.name}[${at}]`, item));
    if (!isMap(this.node) && /^(?:none\.?)?$/i.test(this.text() ?? '')) return [];
    throw this.fault('is not a list', 'Start each entry with `- `, or write `[]`.');
  }

  get isList(): boolean {
    return isSeq(this.node);
  }

  text(): string | undefined {
    if (this.isList)
      return (
        this.items()
          .map((item) => item.text())
          .join('\n') || undefined
      );
    if (isNode(this.node) && !isScalar(this.node)) throw this.fault('is not text', 'Put it in double quotes.');
    const text = String(this.node ?? '').trim();
    return /^(?:null|~)?$/.test(text) ? undefined : text;
  }

  required(): string {
    const text = this.text();
    if (text === undefined) throw this.fault('is missing', 'Add it.');
    return text;
  }

  /** `choices` gives each value the other words that mean it. */
  choice<Value extends string>(choices: Record<Value, string[]>): Value {
    const [text, values] = [this.text(), Object.keys(choices) as Value[]];
    const value = values.find((name) => [name, ...choices[name]].includes(wordOf(text ?? '')));
    if (value) return value;
    throw this.fault(text === undefined ? 'is missing' : `is "${text}"`, `Use one of: ${values.join(', ')}.`);
  }

  fault(problem: string, fix: string): PanError {
    return malformed(this.source.file, this.line, `${this.name} ${problem}.`, `${fix} Then record the report again.`);
  }

  /** `Findings` beside `findings` is a repeat too, and one of the two would be lost. */
  #placesOfKeys(): Map<string, number> {
    if (this.#places) return this.#places;
    this.#places = new Map();
    for (const [at, { key }] of (isMap(this.node) ? this.node.items : []).entries()) {
      const name = isScalar(key) ? wordOf(String(key)) : '';
      if (this.#places.has(name)) throw this.#child(key, name, key).fault('is given twice', 'Keep one.');
      this.#places.set(name, at);
    }
    return this.#places;
  }

  #child(node: unknown, name: string, start: unknown): Field {
    const offset = isNode(start) ? start.range?.[0] : undefined;
    return new Field(node, this.source, name, offset === undefined ? this.line : this.source.lineAt(offset));
  }
}
