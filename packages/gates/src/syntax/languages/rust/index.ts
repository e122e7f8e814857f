import type { Node } from '../../node.ts';
import { nameOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { Declaration, Import, Language } from '../../types.ts';
import { blankBody } from './blank.ts';
import { itemsIn, testItems, tests } from './tests.ts';

/** Macros whose arguments are expressions. Spelled as functions, they get a tree and not a list of tokens. */
const EXPRESSION_MACROS = /(?<!macro_rules!\s*)\b((?:debug_)?assert(?:_eq|_ne)?)!(?=\s*\()/g;
const HAS_TESTS = /#!?\[[^\]]*test/;

export const rust: Language = {
  name: 'rust',
  extensions: /\.rs$/,
  grammar: () => 'rust',
  // The grammar takes no macro that is named like a primitive type.
  prepare: (text) => text.replace(EXPRESSION_MACROS, '$1_').replace(/\bstr!/g, 'Str!'),
  hasTests: HAS_TESTS,
  testStart: /#\[(\w+::)?test\b/,
  stringOrComment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\bb?r(#*)"[\s\S]*?"\1|"(?:[^"\\]|\\[\s\S])*"|'\\?.'/g,
  tests,
  declarations: ({ root }) => declarations(root, []),
  imports,
  hooks: /^main$/,
  inFileTests: { hint: HAS_TESTS, find: ({ root }) => testItems(root) },
  blankBody,
  relax: (text) => `#![allow(warnings, unused)] ${text.replace(/(#!?\[)(deny|forbid)\(/g, '$1allow(')}`,
};

function declarations(scope: Node, owners: string[]): Declaration[] {
  return scope.parts.flatMap((node): Declaration[] => {
    const name = nameOf(node);
    const common = { name, owners, exported: /^pub\b/.test(node.text), node };
    const body = node.field('body');
    if (node.kind === 'function') return [{ ...common, kind: 'function', value: node }];
    if (node.kind === 'binding') return [{ ...common, kind: 'value', value: node.field('value') }];
    if (node.type === 'macro_definition') return [{ ...common, kind: 'value' }];
    if (node.type === 'impl_item') {
      const owner = [node.field('trait')?.code, node.field('type')?.code].filter(Boolean).join(' for ');
      return body ? declarations(body, [...owners, owner]) : [];
    }
    if (!/^(struct|enum|union|type|trait|mod)_item$/.test(node.type)) return [];
    return [{ ...common, kind: 'type' }, ...(body?.kind === 'block' ? declarations(body, [...owners, name]) : [])];
  });
}

function imports({ root }: Syntax): Import[] {
  return itemsIn(root)
    .filter(({ type }) => type === 'use_declaration')
    .map((node) => {
      const tree = node.field('argument') ?? node;
      return { node, from: (tree.field('path') ?? tree).text, names: namesOf(tree) };
    });
}

function namesOf(node: Node): Import['names'] {
  const list = node.type === 'use_list' ? node : node.field('list');
  if (list) return list.parts.flatMap(namesOf);
  const path = node.type === 'self' ? node.parent?.parent?.field('path') : node.field('alias') && node.field('path');
  const imported = (path ?? node).text.split('::').at(-1) ?? '';
  return [{ local: node.field('alias')?.text ?? imported, imported, node }];
}
