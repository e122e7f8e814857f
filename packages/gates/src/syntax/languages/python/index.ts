import { bindingsIn } from '../../bindings.ts';
import type { Node } from '../../node.ts';
import { nameOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { Declaration, Import, Language } from '../../types.ts';
import { definitionsIn, tests } from './tests.ts';

/** Blanking these would keep the module from loading. */
const BUILDS_CLASSES = /^__(class_getitem|new|prepare|mro_entries)__$/;
const RETURNS_NOTHING = /^__(init|post_init|init_subclass|set_name|setattr|del)__$/;
/** At each line of a comment, the grammar reads on to the last. Lines that may end a string have to stay. */
const LONG_COMMENT = /(?:^[ \t]*#.*\r?\n){100,}/gm;
const WITH_NO_LONG_QUOTE = /^(?!.*("""|''')).+/gm;

export const python: Language = {
  name: 'python',
  extensions: /\.py$/,
  grammar: () => 'python',
  prepare: (text) =>
    text.replace(LONG_COMMENT, (lines) => lines.replace(WITH_NO_LONG_QUOTE, ({ length }) => ' '.repeat(length))),
  hasTests: /\bdef\s+test/,
  testStart: /(async )?def test/,
  groupStart: /class (?:Test|\w+\([\w.]*TestCase\))/,
  stringOrComment: /#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g,
  tests,
  declarations: ({ root }) => declarations(root, []),
  imports,
  hooks: /^(set_?up|tear_?down|async(SetUp|TearDown)|pytest|load_tests|collect_ignore|run$|__\w+__$)/i,
  blankBody(fn, style) {
    if (BUILDS_CLASSES.test(nameOf(fn))) return fn.field('body')?.text ?? 'pass';
    return style === 'odd' && !RETURNS_NOTHING.test(nameOf(fn)) ? 'return object()' : 'pass';
  },
  oddValue: 'object()',
};

function declarations(scope: Node, owners: string[]): Declaration[] {
  const declare = (name: string, kind: Declaration['kind'], node: Node, value?: Node): Declaration => ({
    name,
    owners,
    kind,
    exported: !name.startsWith('_'),
    node,
    value,
  });
  return definitionsIn(scope).flatMap((node) => {
    const name = nameOf(node);
    const body = node.field('body');
    if (node.kind === 'function') return [declare(name, 'function', node, node)];
    if (node.kind === 'class' && body) return [declare(name, 'value', node), ...declarations(body, [...owners, name])];
    const bindings = bindingsIn(node);
    const isReplaceable = (name: string): boolean => bindings.length === 1 && !name.startsWith('__');
    return bindings.map(({ name, value, node }) =>
      declare(name, 'value', node, isReplaceable(name) ? value : undefined),
    );
  });
}

function imports({ root }: Syntax): Import[] {
  return root.parts
    .filter(({ type }) => /^import(_from)?_statement$/.test(type))
    .map((node) => {
      const module = node.field('module_name');
      const names = node.parts
        .filter((part) => part !== module)
        .map((part) => ({
          local: part.field('alias')?.text ?? part.text.split('.')[0] ?? '',
          imported: (part.field('name') ?? part).text,
          node: part,
        }));
      return { node, from: module?.text ?? '', names };
    });
}
