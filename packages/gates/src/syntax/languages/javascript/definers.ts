import { bindingsIn } from '../../bindings.ts';
import { chainOf, type Link } from '../../chain.ts';
import { not, truthOf } from '../../constant.ts';
import type { Node } from '../../node.ts';
import type { Syntax } from '../../syntax.ts';

/** A function that defines a test or a group, with the modifiers on it. */
export interface Definer {
  kind: 'test' | 'group';
  modifiers: (Link & { sometimes?: boolean })[];
}

const BUILT_IN = /^([xf]?)(?:(test|it|specify)|describe|suite|context)$/;
const MODIFIER =
  /^(skip|only|todo|fails|failing|fixme|skipIf|runIf|each|for|concurrent|sequential|serial|parallel|shuffle|extend|expectFailure|)$/;
const DEFAULT_IS_TEST = /^(node:test|ava|tape|tap)$/;

/** Recognises `test`, `describe` and their kin, under whatever names this file gives them. */
export function definersOf(file: Syntax): {
  mentioned: RegExp;
  recognise(links: Link[], context?: string): Definer | undefined;
} {
  const aliases = new Map<string, Definer>();

  function definer([root, ...rest]: Link[]): Definer | undefined {
    if (!root) return undefined;
    const known = aliases.get(root.name) ?? builtIn(root.name, root.node);
    if (!known) return undefined;
    const [next] = rest;
    const member = next && !root.args && builtIn(next.name, next.node);
    const modifiers = member ? rest.slice(1) : rest;
    if (!modifiers.every(({ name }) => MODIFIER.test(name))) return undefined;
    return { kind: (member || known).kind, modifiers: [...known.modifiers, ...modifiers] };
  }

  function chosen(expression: Node): Definer | undefined {
    const node = expression.bare;
    const [condition, ...branches] = node.kind === 'ternary' ? node.parts : [];
    if (!condition) {
      const links = chainOf(node);

      const isCalled = links.some(({ name, args }) => args && !/^(extend|skipIf|runIf)$/.test(name));
      return isCalled ? undefined : definer(links);
    }
    const truth = truthOf(condition);
    const [yes, no] = branches.map(chosen);
    if (truth !== undefined) return not(truth) ? no : yes;
    const modifiers = [yes, no].flatMap((branch) => branch?.modifiers ?? []);
    return yes && { kind: yes.kind, modifiers: modifiers.map((link) => ({ ...link, sometimes: true })) };
  }

  for (const { from, names } of file.imports) {
    for (const { local, imported, node } of names) {
      const meant = imported === 'default' && DEFAULT_IS_TEST.test(from) ? 'test' : imported;
      const known = builtIn(meant, node);
      if (known) aliases.set(local, known);
      else if (from === 'node:test' && /^(skip|only|todo)$/.test(meant)) {
        aliases.set(local, { kind: 'test', modifiers: [{ name: meant, node }] });
      }
    }
  }
  for (const use of file.root.search(/[=?]\s*[xf]?(test|it|describe|suite|base)\b(?!\s*\()/)) {
    const binding = use.kind === 'binding' ? use : use.closest('binding');
    for (const { name, value } of binding?.field('value')?.kind === 'function' || !binding ? [] : bindingsIn(binding)) {
      const known = chosen(value);
      if (known) aliases.set(name, known);
    }
  }

  const names = [...aliases.keys()].map((name) => `|${name.replaceAll('$', '\\$')}`).join('');
  return {
    mentioned: new RegExp(`(?<![\\w$])([xf]?(test|it|specify|describe|suite|context)${names})(?![\\w$])`),
    recognise(links, context) {
      const [root, next] = links;
      const last = links.at(-1);
      if (!root || !last?.args?.length || /^(extend|each|for|skipIf|runIf)$/.test(last.name)) return undefined;
      if (root.node.kind === 'ternary') return chosen(root.node);
      if (root.name === context) return next?.name === 'test' ? definer(links.slice(1)) : undefined;
      const isTitled = last.args[0]?.kind === 'string' || last.args.some(({ bare }) => bare.kind === 'function');
      return isTitled || (last.args.length > 1 && last.args.at(-1)?.kind !== 'string') ? definer(links) : undefined;
    },
  };
}

function builtIn(name: string, node: Node): Definer | undefined {
  const [whole, prefix, test] = BUILT_IN.exec(name) ?? [];
  if (!whole) return undefined;
  return { kind: test ? 'test' : 'group', modifiers: prefix ? [{ name: prefix === 'x' ? 'skip' : 'only', node }] : [] };
}
