import { argumentsOf } from '../../chain.ts';
import type { Node } from '../../node.ts';
import { attributesOf, nameOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { Test } from '../../types.ts';
import { bodyMarks, decoratorMarks, scopeMarks } from './marks.ts';

type Group = Pick<Test, 'titles' | 'marks' | 'tables'>;

const CONDITIONAL = /^(if_statement|try_statement|with_statement|\w+_clause|block)$/;

export function tests({ root }: Syntax): Test[] {
  const found = testsIn(root, { titles: [], marks: [], tables: [] });
  // A later definition replaces an earlier one of the same name.
  const key = ({ titles, node }: Test): string => `${node.closest('block')?.start} ${titles.join('.')}`;
  return [...new Map(found.map((test) => [key(test), test])).values()];
}

/** The statements of a module or a class, with decorators taken off and conditions opened. */
export function definitionsIn(scope: Node): Node[] {
  return scope.parts.flatMap((node) =>
    CONDITIONAL.test(node.type) ? definitionsIn(node) : (node.field('definition') ?? node),
  );
}

function testsIn(scope: Node, outer: Group): Test[] {
  const inherited = [...outer.marks, ...scopeMarks(scope)];
  return definitionsIn(scope).flatMap((node): Test[] => {
    const name = nameOf(node);
    const body = node.field('body');
    if (!body || !(node.kind === 'class' ? holdsTests(node) : node.kind === 'function' && name.startsWith('test')))
      return [];
    const decorators = attributesOf(node);
    if (decorators.some(({ text }) => /^@[\w.]*fixture\b/.test(text))) return [];
    const tables = decorators.filter(({ text }) => /^@[\w.]*(parametrize|expand)\(/.test(text));
    const group = {
      titles: [...outer.titles, name],
      marks: [...inherited, ...decoratorMarks(node)],
      tables: [...outer.tables, ...tables.flatMap((table) => argumentsOf(table).slice(0, 2).slice(-1))],
    };
    if (node.kind === 'class') return testsIn(body, group);
    return [
      { ...group, marks: [...group.marks, ...bodyMarks(body)], node, body, dynamicName: group.tables.length > 0 },
    ];
  });
}

/** pytest collects `Test*`, unittest any subclass of its own, and a mixin's tests run in the classes that use it. */
function holdsTests(node: Node): boolean {
  const name = nameOf(node);
  if (name.startsWith('Test') || node.field('superclasses')?.parts.length) return true;
  return (
    /Mixin|Base/.test(name) ||
    new RegExp(`^\\s*class .*[(, ]${name}[,)]`, 'm').test(node.file.text.replace(node.text, ''))
  );
}
