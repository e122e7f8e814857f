import type { Document, ParsedNode } from 'yaml';

interface Source {
  yaml: string;
  document: Document.Parsed;
  lineAt(offset: number): number;
}

/** A place in frontmatter, read as what its writer meant. Asking for something absent gives an absent field. */
export class Field {
  static readonly absent: Field = new Field(null);
  private readonly node: ParsedNode | null;
  private readonly source: Source | undefined;
  private byKey: Map<string, Field> | undefined;

  constructor(node: ParsedNode | null, source?: Source) {
    this.node = node && source && 'resolve' in node ? ((node.resolve(source.document) as ParsedNode) ?? null) : node;
    this.source = source;
  }

  get present(): boolean {
    return this.node !== null;
  }

  get line(): number | undefined {
    return this.node ? this.source?.lineAt(this.node.range[0]) : undefined;
  }

  get keys(): string[] {
    return this.pairs().map(([key]) => key);
  }

  /** The first of the keys that is there. `key_files` also finds `key-files`, `keyFiles` and `Key Files`. */
  get(...keys: string[]): Field {
    this.byKey ??= new Map(
      this.pairs()
        .map(([key, field]) => [letters(key), field] as const)
        .reverse(),
    );
    return keys.map((key) => this.byKey?.get(letters(key))).find(Boolean) ?? Field.absent;
  }

  /** A scalar's text. Prose that YAML took for a map, as in `- Kiln choice: gas`, is given back as typed. */
  get text(): string | undefined {
    const { node } = this;
    if (!node) return undefined;
    if (!('value' in node)) return this.source?.yaml.slice(node.range[0], node.range[1]).replace(/\s+/g, ' ').trim();
    const text = String(node.value ?? '').trim();
    if (node.type !== 'PLAIN') return text || undefined;
    // YAML takes the end of `closes item #4` for a comment.
    if (/^\d/.test(node.comment ?? '')) return `${text} #${node.comment}`.trim();
    return /^(|~|null)$/i.test(text) ? undefined : text;
  }

  get number(): number | undefined {
    return /^\d+$/.test(this.text ?? '') ? Number(this.text) : undefined;
  }

  get flag(): boolean | undefined {
    if (/^(true|yes)$/i.test(this.text ?? '')) return true;
    return /^(false|no)$/i.test(this.text ?? '') ? false : undefined;
  }

  /** A list's items. A lone value counts as a list of one. */
  get items(): Field[] {
    const { node } = this;
    if (node && 'items' in node && this.keys.length === 0) {
      return node.items.map((item) => new Field(item as ParsedNode, this.source)).filter(({ text }) => text);
    }
    return this.text === undefined || /^(none|n\/a)$/i.test(this.text) ? [] : [this];
  }

  get texts(): string[] {
    return this.items.flatMap(({ text }) => text ?? []);
  }

  private pairs(): [string, Field][] {
    if (!this.node || !('items' in this.node)) return [];
    return this.node.items.flatMap((item): [string, Field][] =>
      'key' in item ? [[nameOf(item.key), new Field(item.value, this.source)]] : [],
    );
  }
}

/** A key may be a whole map or list, which names nothing. */
function nameOf(key: ParsedNode | null): string {
  return key && 'value' in key ? String(key.value) : '';
}

function letters(key: string): string {
  return key.replace(/[-_ ]/g, '').toLowerCase();
}
