import type { Node } from '../../node.ts';
import { nameOf, statementsOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { BlankStyle, Declaration, Import, Language } from '../../types.ts';
import { membersOf, tests } from './tests.ts';

const THROW = 'throw new UnsupportedOperationException("blanked");';
const UNINITIALISED_FINAL = /^([ \t]*(?:(?:private|protected|public)\s+)?)final\s+(?=[\w.<>[\], ?]+\s\w+\s*;)/gm;

export const java: Language = {
  name: 'java',
  extensions: /\.java$/,
  grammar: () => 'java',
  hasTests: /@[\w.]*Test|\bvoid\s+test/,
  testStart: /@(Parameterized)?Test\b/,
  stringOrComment: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g,
  tests,
  declarations: ({ root }) => declarations(root.parts, []),
  imports,
  hooks: /^(setUp|tearDown|suite)$/,
  blankBody,
  // A blanked constructor, or an old one, does not assign the new fields.
  relax: (text) => text.replace(UNINITIALISED_FINAL, '$1'),
};

function declarations(members: readonly Node[], owners: string[]): Declaration[] {
  return members.flatMap((node): Declaration[] => {
    const isPrivate = node.parts[0]?.type === 'modifiers' && /\bprivate\b/.test(node.parts[0].text);
    const common = { name: nameOf(node), owners, exported: !isPrivate, node };
    if (node.kind === 'function') return [{ ...common, kind: 'function', value: node }];
    if (node.kind === 'class') {
      return [{ ...common, kind: 'type' }, ...declarations(membersOf(node), [...owners, common.name])];
    }
    return node.parts
      .filter(({ kind }) => kind === 'binding')
      .map((field) => ({ ...common, name: nameOf(field), kind: 'value', node: field, value: field.field('value') }));
  });
}

function imports({ root }: Syntax): Import[] {
  return root.parts
    .filter(({ type }) => type === 'import_declaration')
    .map((node) => {
      const [, from = '', name = ''] = /(?:static\s+)?([\w.$]*)\.([\w$]+|\*)\s*;/.exec(node.text) ?? [];
      return { node, from, names: [{ local: name, imported: name, node }] };
    });
}

function blankBody(fn: Node, style: BlankStyle): string {
  const type = fn.field('type')?.text;
  if (!type) {
    const [first] = statementsOf(fn.field('body'));
    if (first?.type === 'explicit_constructor_invocation') return `{ ${first.text} }`;
    const mustAssign = fn.type === 'constructor_declaration' && fn.closest('class')?.type === 'record_declaration';
    return mustAssign ? (fn.field('body')?.text ?? '') : '{}';
  }
  if (style === 'odd') return `{ ${THROW} }`;
  if (type === 'void') return '{}';
  return `{ return ${type === 'boolean' ? 'false' : /^(byte|short|int|long|float|double|char)$/.test(type) ? '0' : 'null'}; }`;
}
