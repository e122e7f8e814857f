import type { Node as ParserNode } from 'web-tree-sitter';
import { bisect } from './bisect.ts';
import { codeOf } from './code.ts';
import { KINDS, type Kind } from './kinds.ts';
import type { Syntax } from './syntax.ts';

/** Deeper nodes are read as plain text, so that no input can exhaust the stack. */
const MAX_DEPTH = 500;
const NEARBY = 300;

/**
 * A node of a syntax tree. Each call into the parser is slow, so children are fetched once and on demand,
 * and keywords and punctuation are no nodes at all: they are the text between the children.
 */
export class Node {
  /** The grammar's own name for it. */
  readonly type: string;
  readonly kind: Kind | undefined;
  readonly start: number;
  readonly end: number;
  readonly #raw: ParserNode;
  readonly #depth: number;
  #children: Node[] | undefined;
  #parts: Node[] | undefined;
  #code: string | undefined;

  /** @internal The parser's own types need globals that few projects have. */
  constructor(
    raw: ParserNode,
    readonly file: Syntax,
    readonly parent?: Node,
  ) {
    this.#raw = raw;
    this.#depth = parent ? parent.#depth + 1 : 0;
    this.type = raw.type;
    this.kind = KINDS.get(this.type);
    this.start = raw.startIndex;
    this.end = raw.endIndex;
  }

  get line(): number {
    return this.#raw.startPosition.row + 1;
  }

  get endLine(): number {
    return this.#raw.endPosition.row + 1;
  }

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  /** The line on which it starts, or as much of a very long one as lies near it. */
  get wholeLine(): string {
    const { text } = this.file;
    const before = text.slice(Math.max(0, this.start - NEARBY), this.start);
    return before.slice(before.lastIndexOf('\n') + 1) + text.slice(this.start, this.start + NEARBY).split('\n', 1)[0];
  }

  /** The text without comments and layout: equal before and after a formatter run. */
  get code(): string {
    this.#code ??= codeOf(this);
    return this.#code;
  }

  get children(): Node[] {
    if (!this.#children) {
      const isLeaf = this.kind === 'name' || this.kind === 'number' || this.#depth === MAX_DEPTH;
      const raws = isLeaf ? [] : this.#raw.namedChildren;
      // Go alone wraps the statements of a block in a list.
      const isWrapped = this.type === 'block' && this.file.language.name === 'go';
      const flat = isWrapped ? raws.flatMap((raw) => (raw.type === 'statement_list' ? raw.namedChildren : raw)) : raws;
      this.#children = flat.map((raw) => new Node(raw, this.file, this));
    }
    return this.#children;
  }

  /** The children that are not comments. */
  get parts(): Node[] {
    this.#parts ??= this.children.every(isCode) ? this.children : this.children.filter(isCode);
    return this.#parts;
  }

  /** The expression inside any parentheses, casts and awaits. */
  get bare(): Node {
    const wraps = this.kind === 'wrapper' || (this.type === 'expression_list' && this.parts.length === 1);
    return (wraps && this.parts.find((part) => part.type !== 'mutable_specifier')?.bare) || this;
  }

  field(name: string): Node | undefined {
    const id = this.#raw.childForFieldName(name)?.id;
    return id === undefined ? undefined : this.children.find((child) => child.#raw.id === id);
  }

  contains(other: Pick<Node, 'start' | 'end'>): boolean {
    return this.start <= other.start && other.end <= this.end;
  }

  /** Innermost first. */
  get ancestors(): Node[] {
    const ancestors: Node[] = [];
    for (let node = this.parent; node; node = node.parent) ancestors.push(node);
    return ancestors;
  }

  closest(kind: Kind): Node | undefined {
    return this.parent?.kind === kind ? this.parent : this.parent?.closest(kind);
  }

  /** This node and those below it that match, in source order. */
  find(matches: (node: Node) => unknown, found: Node[] = []): Node[] {
    if (matches(this)) found.push(this);
    for (const part of this.parts) part.find(matches, found);
    return found;
  }

  /** The innermost node at each match of `pattern`. Far cheaper than `find`, as it opens only the way there. */
  search(pattern: RegExp): Node[] {
    const { text } = this;
    if (text.search(pattern) < 0) return [];
    const matches = text.matchAll(new RegExp(pattern, `${pattern.flags.replace('g', '')}g`));
    return [...new Set([...matches].map(({ index }) => this.at(this.start + index)))];
  }

  at(offset: number): Node {
    const child = this.children[bisect(this.children, ({ end }) => end > offset)];
    return child && child.start <= offset ? child.at(offset) : this;
  }

  /** The places that the grammar could not read. */
  get errors(): Node[] {
    if (!this.#raw.hasError) return [];
    const inner = this.type === 'ERROR' ? [] : this.children.flatMap((child) => child.errors);
    return inner.length > 0 ? inner : [this];
  }
}

function isCode({ kind }: Node): boolean {
  return kind !== 'comment';
}
