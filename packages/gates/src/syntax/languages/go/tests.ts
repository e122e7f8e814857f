import { callsTo, pathOf } from '../../chain.ts';
import { skipCalls } from '../../marks.ts';
import type { Node } from '../../node.ts';
import { nameOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { Mark, Test } from '../../types.ts';

const TEST_NAME = /^(Test|Fuzz|Example)(?!\p{Ll})/u;
const NEVER_BUILT = /^(ignore|never|none|skip\w*|disabled?|exclude\w*|false|broken|todo)$|\b(\w+) && !\2\b/;

export function tests({ root, path }: Syntax): Test[] {
  if (!path.endsWith('_test.go')) return [];
  const inherited = root.children.filter(({ kind }) => kind === 'comment').flatMap(buildConstraint);
  return root.parts
    .filter((node) => node.kind === 'function' && TEST_NAME.test(nameOf(node)) && nameOf(node) !== 'TestMain')
    .filter((node) => !nameOf(node).startsWith('Example') || /\/\/\s*(unordered )?output:/i.test(node.text))
    .map((node) => {
      const body = node.field('body');
      const marks = [...inherited, ...skipsIn(body)];
      return { titles: [nameOf(node)], node, body, dynamicName: node.type === 'method_declaration', marks, tables: [] };
    });
}

/** A skip counts for the test if it stands in its body, or in that of a subtest that always starts. */
function skipsIn(body: Node | undefined): Mark[] {
  if (!body?.text.includes('Skip')) return [];
  const subtests = callsTo(body, /\bSkip(f|Now)?\b/)
    .flatMap((call) => call.closest('function') ?? [])
    .filter((fn) => body.contains(fn) && /\.Run$/.test(pathOf(fn.closest('call') ?? fn)));
  return [body, ...new Set(subtests.flatMap((fn) => fn.field('body') ?? []))].flatMap((scope) =>
    skipCalls(
      scope,
      /\bSkip(f|Now)?\b/,
      (path) => /^(t\w?|f|test|\w+\.T)\.\w+$/.test(path) || isTestingValue(path, scope),
    ).filter(({ node }) => scope !== body || !subtests.some((fn) => fn.contains(node))),
  );
}

function isTestingValue(path: string, scope: Node): boolean {
  return scope.parent?.field('parameters')?.text.includes(`${path.split('.')[0]} *testing.`) ?? false;
}

function buildConstraint(node: Node): Mark[] {
  const [, constraint] = /^\/\/(?:go:build| \+build) (.*)/.exec(node.text) ?? [];
  return constraint
    ? [{ kind: 'skip', node, applies: NEVER_BUILT.test(constraint.trim()) ? 'always' : 'sometimes' }]
    : [];
}
