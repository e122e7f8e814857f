import { pathOf } from '../../chain.ts';
import { appliesWhen } from '../../flow.ts';
import type { Node } from '../../node.ts';
import { attributesOf, nameOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { Mark, Test } from '../../types.ts';

const TEST_ATTRIBUTE = /(^|\.)(test|rstest|test_case|quickcheck|wasm_bindgen_test)$/;
const ONLY_UNDER_TEST = /^#!?\[cfg\((test|all\((.*,)?test(,.*)?\))\)\]$/;

export function tests({ root }: Syntax): Test[] {
  return testsIn(root, [], []);
}

/** The items of a module and of the modules inside it. */
export function itemsIn(scope: Node | undefined): Node[] {
  return (scope?.parts ?? []).flatMap((node) =>
    node.type === 'mod_item' ? [node, ...itemsIn(node.field('body'))] : node,
  );
}

/** The outermost items that exist only when the tests are built. */
export function testItems(scope: Node | undefined): Node[] {
  return (scope?.parts ?? []).flatMap((node) => {
    if (node.type === 'attribute_item') return [];
    const attributes = attributesOf(node);
    if (attributes.some((attribute) => isTest(attribute) || ONLY_UNDER_TEST.test(compact(attribute)))) return [node];
    return node.type === 'mod_item' ? testItems(node.field('body')) : [];
  });
}

function testsIn(scope: Node, groups: string[], outer: Mark[]): Test[] {
  const inherited = [...outer, ...scope.parts.filter(({ type }) => type === 'inner_attribute_item').flatMap(marksOf)];
  return scope.parts.flatMap((node): Test[] => {
    const body = node.type === 'mod_item' || node.kind === 'function' ? node.field('body') : undefined;
    if (!body) return [];
    const attributes = attributesOf(node);
    if (node.kind === 'function' && !attributes.some(isTest)) return [];
    const titles = [...groups, nameOf(node)];
    const marks = [...inherited, ...attributes.flatMap(marksOf)];
    if (node.type === 'mod_item') return testsIn(body, titles, marks);
    const tables = attributes.filter((attribute) => /^(test_)?case\b/.test(pathOf(attribute)));
    return [{ titles, node, body, dynamicName: tables.length > 0, marks, tables }];
  });
}

function marksOf(node: Node): Mark[] {
  const attribute = compact(node).replace(/^#!?\[|\]$/g, '');
  if (/^ignore\b/.test(attribute)) return [{ kind: 'skip', node, applies: 'always' }];
  if (/^should_panic\b/.test(attribute)) return [{ kind: 'fails', node, applies: 'always' }];
  const [, ignoredIf] = /^cfg_attr\((.*),ignore\b/.exec(attribute) ?? [];
  if (ignoredIf) return [{ kind: 'skip', node, applies: appliesWhen(holds(ignoredIf)) }];
  const [, builtIf] = /^cfg\((.*)\)$/.exec(attribute) ?? [];
  const built = builtIf === undefined || holds(builtIf);
  return built ? [] : [{ kind: 'skip', node, applies: built === false ? 'always' : 'sometimes' }];
}

/** Evaluates a `cfg` predicate in a test build, from the inside out. */
function holds(predicate: string): boolean | undefined {
  let rest = predicate
    .replace(/\b(\w+),not\(\1\)/g, 'true,false')
    .replace(/\w+(="[^"]*")?(?![\w(])/g, (atom) =>
      /^(test|true)$/.test(atom) ? '1' : /^(false|never|ignore|disabled?|skip)$/i.test(atom) ? '0' : '?',
    );
  for (let previous = ''; previous !== rest; ) {
    previous = rest;
    rest = rest.replace(/(not|any|all)\(([01?,]*)\)/, (_, operator: string, values: string) => {
      const [decisive, otherwise] = operator === 'any' ? '10' : '01';
      const result = values.includes(decisive ?? '') ? decisive : values.includes('?') ? '?' : otherwise;
      return operator === 'not' && result !== '?' ? String(1 - Number(result)) : (result ?? '?');
    });
  }
  return /^[01]$/.test(rest) ? rest === '1' : undefined;
}

function isTest(attribute: Node): boolean {
  return attribute.text === '#[test]' || TEST_ATTRIBUTE.test(pathOf(attribute));
}

function compact({ text }: Node): string {
  return text.replace(/\s/g, '');
}
