import { chainOf } from '../../chain.ts';
import { stringValue } from '../../code.ts';
import type { Node } from '../../node.ts';
import type { Syntax } from '../../syntax.ts';
import type { Import } from '../../types.ts';

export function imports({ root }: Syntax): Import[] {
  return root.parts.flatMap((node) => {
    if (node.type === 'import_statement') return moduleImport(node);
    const [declarator, more] = /^(lexical|variable)_declaration$/.test(node.type) ? node.parts : [];
    return declarator && !more && /=\s*(require|await import)\(/.test(node.text) ? required(node, declarator) : [];
  });
}

function moduleImport(node: Node): Import {
  const source = node.field('source');
  const clauses = node.parts.find(({ type }) => type === 'import_clause')?.parts ?? [];
  const names = clauses
    .flatMap((clause) => (clause.type === 'named_imports' ? clause.parts : clause))
    .map((part) => ({
      local: (part.parts.at(-1) ?? part).text,
      imported: part.type === 'import_specifier' ? (part.parts[0]?.text ?? '') : 'default',
      node: part,
    }));
  return { node, from: source ? stringValue(source) : '', names };
}

function required(node: Node, declarator: Node): Import[] {
  const [target, value] = [declarator.field('name'), declarator.field('value')];
  const [call, member, ...more] = value ? chainOf(value) : [];
  const source = call?.args?.[0];
  if (!target || source?.kind !== 'string' || member?.args || more.length > 0) return [];
  const names =
    target.type === 'object_pattern'
      ? target.parts.map((part) => ({
          local: (part.field('value') ?? part).text,
          imported: (part.field('key') ?? part).text,
          node: part,
        }))
      : [{ local: target.text, imported: member?.name ?? 'default', node: target }];
  return [{ node, from: stringValue(source), names }];
}
