import { bindingsIn } from '../../bindings.ts';
import { stringValue } from '../../code.ts';
import type { Node } from '../../node.ts';
import { nameOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { Declaration, Import, Language } from '../../types.ts';
import { tests } from './tests.ts';

export const go: Language = {
  name: 'go',
  extensions: /\.go$/,
  grammar: () => 'go',
  // The grammar needs a line break after the last declaration, and knows only `new(Type)`, not `new(value)`.
  prepare: (text) => `${text.replace(/\bnew\((?=["\d]|[\w.]+\()/g, 'New(')}\n`,
  hasTests: /\bfunc\s+(\([^)]*\)\s*)?(Test|Example|Fuzz)/,
  testStart: /func Test(?!Main)/,
  stringOrComment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g,
  tests,
  declarations: ({ root }) => root.parts.flatMap(declarations),
  imports,
  hooks: /^(init|TestMain|_|(Setup|TearDown|Before|After)\w*)$/,
  blankBody(fn, style) {
    if (style === 'odd' && nameOf(fn) !== 'init') return '{ panic("blanked") }';
    const result = fn.field('result');
    const results = result?.type === 'parameter_list' ? result.parts : result ? [result] : [];
    if (results.length === 0 || (result?.type === 'parameter_list' && results.some(nameOf))) return '{ return }';
    return `{ return ${results.map(({ text }) => `*new(${text})`).join(', ')} }`;
  },
};

function declarations(node: Node): Declaration[] {
  const declare = (name: string, kind: Declaration['kind'], value?: Node, owners: string[] = []): Declaration[] => [
    { name, owners, kind, exported: /^\p{Lu}/u.test(name), node, value },
  ];
  if (node.kind === 'function') {
    const receiver = node.field('receiver')?.find(({ type }) => type === 'type_identifier')[0];
    return declare(nameOf(node), 'function', node, receiver ? [receiver.text] : []);
  }
  if (/^type_(spec|alias)$/.test(node.type)) return declare(nameOf(node), 'type');
  if (node.kind === 'binding') {
    const names = node.parts.filter(({ type }) => type === 'identifier');
    return names.flatMap(({ text }) =>
      declare(text, 'value', names.length === 1 ? bindingsIn(node)[0]?.value : undefined),
    );
  }
  return /^(type|var|const)_declaration$|^var_spec_list$/.test(node.type) ? node.parts.flatMap(declarations) : [];
}

function imports({ root }: Syntax): Import[] {
  return root.parts
    .filter(({ type }) => type === 'import_declaration')
    .flatMap((declaration) => declaration.find(({ type }) => type === 'import_spec'))
    .map((spec) => {
      const from = stringValue(spec.field('path') ?? spec);
      const usual = from.replace(/[/.]v\d+$/, '').replace(/^.*\/(go-)?|[-.]go$/g, '');
      const local = nameOf(spec).replace('.', '*') || usual;
      const node = spec.parent?.type === 'import_declaration' ? spec.parent : spec;
      return { node, from, names: local === '_' ? [] : [{ local, imported: usual, node }] };
    });
}
