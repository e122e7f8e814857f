import { pathOf } from '../../chain.ts';
import { namesIn } from '../../code.ts';
import type { Node } from '../../node.ts';
import { nameOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { Declaration } from '../../types.ts';

const TYPE = /^(interface|type_alias|enum)_declaration$/;
const EXPORT_LIST = /^(export\s*(type\s*)?\{|export\s+default\s+[\w$]+;?$|(module\.)?exports\b[\w$.]*\s*=\s*[{\w$])/;

export function declarations(file: Syntax): Declaration[] {
  const imports = new Set(file.imports.map(({ node }) => node));
  const statements = file.root.parts.filter((node) => !imports.has(node));
  const listed = namesIn(statements.filter(({ text }) => EXPORT_LIST.test(text)).flatMap(exportedNames));
  return statements
    .flatMap((node) => declared(node, false))
    .map((found) => (listed.has(found.owners[0] ?? found.name) ? { ...found, exported: true } : found));
}

function exportedNames(statement: Node): Node[] {
  const value = statement.bare.field('right') ?? statement;
  if (value.kind === 'record')
    return value.parts.flatMap((part) =>
      (part.field('value') ?? part).find((n) => n.parent === part || n === part).filter(({ kind }) => kind === 'name'),
    );
  return value.kind === 'name' || value === statement ? [value] : [];
}

function declared(node: Node, exported: boolean): Declaration[] {
  if (node.type === 'export_statement') {
    const value = node.field('value');
    if (value) return value.kind === 'name' ? [] : define(nameOf(value) || 'default', [], node, value, true);
    return node.parts.flatMap((part) => (part.type === 'export_clause' ? aliases(part) : declared(part, true)));
  }
  if (/^(lexical|variable)_declaration$/.test(node.type)) {
    return node.parts.flatMap((declarator) => {
      const target = declarator.field('name');
      if (target?.kind === 'name') return define(target.text, [], declarator, declarator.field('value'), exported);
      return [...namesIn(target ? [target] : [])].flatMap((name) => define(name, [], declarator, undefined, exported));
    });
  }
  if (TYPE.test(node.type)) return [{ name: nameOf(node), owners: [], kind: 'type', exported, node }];
  if (node.kind === 'function' || node.kind === 'class') return define(nameOf(node), [], node, node, exported);
  return node.bare.type === 'assignment_expression' ? assigned(node.bare) : [];
}

/** `export { a as b }` and `export { a } from` add a name that nothing else here declares. */
function aliases(clause: Node): Declaration[] {
  return clause.parts
    .filter((specifier) => specifier.field('alias') ?? clause.parent?.field('source'))
    .flatMap((specifier) => define(specifier.parts.at(-1)?.text ?? '', [], specifier, undefined, true));
}

function assigned(node: Node): Declaration[] {
  const [left, value] = [node.field('left'), node.field('right')?.bare];
  const path = left ? pathOf(left) : '';
  if (!value || value.kind === 'name') return [];
  if (path === 'module.exports') {
    return value.kind === 'record'
      ? members(value, [], true)
      : define(nameOf(value) || 'default', [], node, value, true);
  }
  const [, name] = /^(?:module\.)?exports\.([\w$]+)$/.exec(path) ?? [];
  if (name) return define(name, [], node, value, true);
  const steps = path.split('.').filter((step) => step !== 'prototype');
  return value.kind === 'function' ? define(steps.at(-1) ?? '', steps.slice(0, -1), node, value, false) : [];
}

function define(name: string, owners: string[], node: Node, given: Node | undefined, exported: boolean): Declaration[] {
  const value = given?.bare;
  const body = value?.kind === 'class' ? value.field('body') : value;
  const hasMethods =
    value?.kind === 'record' && value.parts.some((part) => (part.field('value') ?? part).kind === 'function');
  if (body && (value?.kind === 'class' || hasMethods)) {
    return [{ name, owners, kind: 'value', exported, node }, ...members(body, [...owners, name], exported)];
  }
  return [{ name, owners, kind: value?.kind === 'function' ? 'function' : 'value', exported, node, value }];
}

function members(body: Node, owners: string[], exported: boolean): Declaration[] {
  return body.parts.flatMap((member) => {
    const name = (member.field('name') ?? member.field('key') ?? member.field('property'))?.code;
    const value = member.kind === 'function' ? member : member.field('value');
    return name && value && value.kind !== 'name' ? define(name, owners, member, value, exported) : [];
  });
}
