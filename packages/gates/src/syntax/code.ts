import type { Node } from './node.ts';

const OPTIONAL_PARENTHESES = /^(parenthesized_expression|formal_parameters|import_from_statement|with_clause)$/;
const TOKEN = /\w+|[-+*/%=!<>&|^?:.]+|[^\s\\]/g;
const GROUPED = new Set(['binary', 'unary', 'ternary', 'assignment']);

/** Spells a node in one way, whatever its quotes, commas, parentheses, comments and layout. */
export function codeOf(node: Node, spell: (child: Node) => string = (child) => child.code): string {
  const { kind, type } = node;
  if (kind === 'comment' || type === 'empty_statement') return '';
  if (kind === 'string') return isKey(node) ? stringValue(node) : `"${stringValue(node)}"`;
  if (kind === 'number') return numberCode(node.text);
  if (kind === 'name') return node.text;
  const tokens: string[] = [];
  const ignored = OPTIONAL_PARENTHESES.test(type) ? '();' : ';';
  const add = (token: string): void => {
    if (tokens.at(-1) === ',' && ')]}>'.includes(token)) tokens.pop();
    tokens.push(token);
  };
  let position = node.start;
  for (const child of [...node.children, undefined]) {
    const between = node.file.text.slice(position, child?.start ?? node.end);
    for (const token of between.match(TOKEN) ?? []) if (!ignored.includes(token)) add(token);
    const spelled = child && spell(child);
    if (spelled) add(spelled);
    position = child?.end ?? position;
  }
  if (tokens.at(-1) === ',') tokens.pop();
  const code = tokens.join(' ');
  if (type === 'block' && !code.startsWith('{')) return `{ ${code} }`;
  return kind && GROUPED.has(kind) ? `( ${code} )` : code;
}

/** What a string literal holds. Escapes other than those of quotes stay as they are written. */
export function stringValue({ text, type }: Node): string {
  if (type === 'regex') return text;
  const [, , content = text] = /^[a-z]*#*("""|'''|["'`])(.*)\1#*$/is.exec(text) ?? [];
  return content.replace(/\\(["'`\\])/g, '$1').replaceAll('\r\n', '\n');
}

/** Whether a node is a string with nothing interpolated. */
export function isPlainString(node: Node | undefined): node is Node {
  return (
    node?.kind === 'string' && !node.parts.some(({ type }) => /^(template_substitution|interpolation)$/.test(type))
  );
}

/** The words of a text that could be names. */
export function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[A-Za-z_$\u00c0-\uffff][\w$\u00c0-\uffff]*/g));
}

/** Whether a text has this word, other than as part of a longer one. */
export function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  }
  return false;
}

/** The names that code mentions, outside its strings and comments. */
export function namesIn(nodes: readonly Node[]): Set<string> {
  const names = nodes.flatMap((node) => node.find(({ kind }) => kind === 'name'));
  return new Set(names.map(({ text }) => text.replace(/!$/, '')));
}

function isKey(node: Node): boolean {
  return node.parent?.parent?.type === 'object' && node.parent.parts[0] === node;
}

function numberCode(text: string): string {
  const value = Number(text.replaceAll('_', ''));
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? String(value) : text.toLowerCase();
}
