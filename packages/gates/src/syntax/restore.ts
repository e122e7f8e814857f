import { groupBy } from '../group-by.ts';
import { namesIn } from './code.ts';
import { importOnly } from './imports.ts';
import type { Node } from './node.ts';
import type { Splice } from './splice.ts';
import { spanOf, textOf } from './structure.ts';
import type { Syntax } from './syntax.ts';
import type { Declaration } from './types.ts';

/** Gives declarations their old bodies back, with the helpers and imports that those need. */
export class Restorer {
  readonly #old: Syntax;
  readonly #now: Syntax;
  readonly #namesakes: Record<'old' | 'now', Map<string, Declaration[]>>;
  readonly #isDynamic: boolean;
  readonly #removed: Set<Declaration>;
  /** Names that old code can no longer use as it did. */
  readonly #unusable: Set<string>;
  readonly #needed = new Set<string>();

  constructor(old: Syntax, now: Syntax) {
    this.#old = old;
    this.#now = now;
    this.#isDynamic = now.language.oddValue !== undefined;
    this.#namesakes = { old: groupBy(old.declarations, keyOf), now: groupBy(now.declarations, keyOf) };
    this.#removed = new Set(old.declarations.filter((declaration) => !this.#namesakes.now.has(keyOf(declaration))));
    this.#unusable = new Set(
      this.#isDynamic ? [] : old.declarations.flatMap((declaration) => this.#outdated(declaration)),
    );
  }

  /** Undefined if there is no old body that fits. */
  restore(declaration: Declaration): Splice[] | undefined {
    const { value } = declaration;
    const namesakes = this.#namesakes.old.get(keyOf(declaration)) ?? [];
    const exact = namesakes.filter((old) => headOf(old) === headOf(declaration));
    const old = (
      exact.find((twin) => twin.value?.code === value?.code) ??
      exact[0] ??
      (this.#isDynamic ? namesakes.at(-1) : undefined)
    )?.value;
    if (!value || !old || old.code === value.code) return old && [];
    if (
      (old.type === 'method_definition' ||
        /declaration$|definition$/.test(old.type) ||
        /declaration$|definition$/.test(value.type)) &&
      old.type !== value.type
    ) {
      const [from, to] = [old.field('parameters'), value.field('parameters')];
      const [oldBody, body] = [old.field('body'), value.field('body')];
      if (!from || !to || !oldBody || !body) return undefined;
      const block = oldBody.kind === 'block' ? oldBody.text : `{ return ${oldBody.text}; }`;
      return [replace(to, from.text), replace(body, block), ...this.#helpers(old, declaration)];
    }
    const used = namesIn(old.parts.filter((part) => part !== old.field('name')));
    if (/\bthis\(/.test(old.text)) used.add(declaration.name);
    if ([...used].some((name) => this.#unusable.has(name))) return undefined;
    return [replace(value, old.text), ...this.#helpers(old, declaration)];
  }

  /** In a dynamic language, what the change removed. Old bodies in other files may still import it. */
  leftovers(): Splice[] {
    const { text } = this.#now;
    const imported = new Set(this.#now.imports.flatMap(({ names }) => names.map(({ local }) => local)));
    const removed = [...(this.#isDynamic ? this.#removed : [])].filter(
      ({ name, owners, exported, node }) =>
        owners.length === 0 &&
        !imported.has(name) &&
        name !== 'default' &&
        (exported || this.#now.language.name === 'python') &&
        node.closest('block') !== undefined &&
        node.parent?.kind !== 'record' &&
        node.type !== 'export_specifier',
    );
    return removed.flatMap((declaration) => {
      if (!this.#removed.delete(declaration)) return [];
      const { start } = spanOf(declaration.node);
      const indent = this.#old.text.slice(this.#old.text.lastIndexOf('\n', start) + 1, start);
      if (indent.trim() !== '') return [];
      const code = `\n${indent && this.#now.language.name === 'python' ? `if True:\n${indent}` : ''}${textOf(declaration.node)}\n`;
      return [...this.#helpers(declaration.node, undefined), { start: text.length, end: text.length, text: code }];
    });
  }

  /** The old imports that restored code needs. Call it last. */
  imports(): Splice[] {
    const { imports, declarations, root, language } = this.#now;
    const present = new Set([
      ...imports.flatMap(({ names }) => names.map(({ local }) => local)),
      ...declarations.filter(({ owners }) => owners.length === 0).map(({ name }) => name),
    ]);
    const isWanted = (local: string): boolean => this.#needed.has(local) && !present.has(local);
    const lines = this.#old.imports
      .filter(
        ({ node, names }) => names.some(({ local }) => isWanted(local)) && node.closest('block') === this.#old.root,
      )
      .map((entry) => importOnly(entry, isWanted));
    const preamble = /^(package_|future_import|inner_attribute|hash_bang)/;
    const first = root.parts.find((node) => !preamble.test(node.type) && node.bare.kind !== 'string');
    const at = first ? spanOf(first).start : 0;
    const separator = language.name === 'python' ? '\n' : ' ';
    return lines.map((line) => ({ start: at, end: at, text: line + separator }));
  }

  /** Puts back, in front of `user` or else at the end, the removed declarations that `code` calls. */
  #helpers(code: Node, user: Declaration | undefined): Splice[] {
    const names = namesIn([code]);
    for (const name of names) this.#needed.add(name);
    return [...this.#removed].flatMap((helper) => {
      if (!names.has(helper.name) || !this.#removed.delete(helper)) return [];
      const isSibling = helper.owners.join() === (user?.owners.join() ?? '');
      if (!isSibling && helper.owners.length > 0 && this.#now.language.name !== 'go') return [];
      const anchor = isSibling ? user?.node : (user?.node.ancestors.at(-2) ?? user?.node);
      const start = anchor ? spanOf(anchor).start : this.#now.text.length;
      const indent = /[ \t]*$/.exec(this.#now.text.slice(Math.max(0, start - 200), start))?.[0];
      const separator = helper.node.parent?.kind === 'record' ? ',' : '';
      return [
        ...this.#helpers(helper.node, user),
        { start, end: start, text: `${textOf(helper.node)}${separator}\n${indent}` },
      ];
    });
  }

  /** The names that a changed signature or a changed type takes away from old code. */
  #outdated(old: Declaration): string[] {
    const namesakes = this.#namesakes.now.get(keyOf(old)) ?? [];
    const [now] = namesakes;
    if (!now) return [];
    if (old.kind !== 'type') return namesakes.some((other) => headOf(other) === headOf(old)) ? [] : [old.name];
    if (old.node.code === now.node.code || !/^(struct_item|enum_item|type_spec)$/.test(old.node.type)) return [];
    const kept = namesIn([now.node]);
    const lost = [...namesIn([old.node])].filter((name) => !kept.has(name));
    // Rust wants every field of a struct built, and every variant of an enum matched.
    return this.#now.language.name === 'rust' ? [...lost, old.name, 'Self'] : lost;
  }
}

function keyOf({ owners, name }: Declaration): string {
  return [...owners, name].join('\0');
}

/** What must stay the same for an old body to fit: a function's signature, or a value's type. */
function headOf({ node, value, kind }: Declaration): string {
  const fields =
    kind === 'function' ? ['receiver', 'type_parameters', 'parameters', 'result', 'return_type', 'type'] : ['type'];
  const holder = kind === 'function' ? value : node.field('type') ? node : node.parent;
  const accessor = /^(static )?[gs]et /.exec(node.text)?.[0];
  return [accessor, ...fields.map((field) => holder?.field(field)?.code)].join('|');
}

function replace({ start, end }: Node, text: string): Splice {
  return { start, end, text };
}
