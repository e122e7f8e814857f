import { bindingsIn } from './bindings.ts';
import { chainOf, pathOf } from './chain.ts';
import { codeOf, namesIn } from './code.ts';
import { isLiteral } from './constant.ts';
import { keepsExamples } from './doctests.ts';
import type { Node } from './node.ts';
import { parse } from './parse.ts';
import { withTestsFrom } from './split.ts';
import { attributesOf, extentOf, nameOf } from './structure.ts';
import type { Syntax } from './syntax.ts';
import type { Import, Test } from './types.ts';

/** Comments that tools obey. */
const DIRECTIVE = /\/\/go:.*|\/\/ \+build.*|@(vitest|jest)-environment.*|@jsx.*|\/\/\s*output:[^}]*/gi;
/** What reaches beyond the test that does it: hoisted mocks, and state that the process shares. */
const FAR_REACHING =
  /\b(vi|jest)\.(mock|unmock|hoisted|stub\w+)\b|\bmock\.module\b|\bsetattr\(|\bsys\.modules\b|\bglobal \w|\bos\.Setenv\b|\bset_var\b|\bsetProperty\b|\bunsafe\b|\bexit\(|\.extend\(\{/i;

/** These give each file a process or a context of its own. */
const ISOLATING_RUNNER = /['"](vitest|node:test|@jest\/globals)['"]|\b(vi|jest)\.\w+\(/;
const PATCHES_MEMBER = /^(?!(module\.)?exports\b).*[.[]/s;
const PATCHES_FOR_GOOD =
  /^(setattr|Object\.(assign|defineProperty)|sinon\.(stub|replace))\(|^[\w.]*patch\b.*\.start\(\)$/s;

/** Whether an edit only adds tests, in a way that cannot affect the old ones. When in doubt, it says no. */
export async function onlyAppendsTests(path: string, before: string, after: string): Promise<boolean> {
  const old = await parse(path, before);
  const now = await parse(path, after);
  if (!old || !now || old.root.errors.length > 0 || now.root.errors.length > 0) return false;
  const added = insertions(old.root, now.root);
  if (!added) return false;
  const isNew = (node: Node): boolean => added.some((addition) => addition.contains(node));
  const kept = now.tests.filter(({ node }) => !isNew(node));
  const fresh = now.tests.filter(({ node }) => isNew(node));
  const directives = (text: string): string => text.match(DIRECTIVE)?.join().replace(/\s/g, '') ?? '';
  const taken = namesIn([old.root]);
  const lastOld = Math.max(0, ...kept.map(({ node }) => node.end));
  return (
    kept.length === old.tests.length &&
    directives(before) === directives(after) &&
    importsOnlyGrow(old, now, taken) &&
    fresh.every((test) => test.node.start >= lastOld && keepsToItself(test)) &&
    added.every((node) => !FAR_REACHING.test(node.text) && isInert(node, taken, fresh, isNew))
  );
}

/** `onlyAppendsTests` for a file that keeps tests beside its code, which may change in any way. */
export async function onlyGainsTests(path: string, before: string, after: string): Promise<boolean> {
  const [old, now] = await Promise.all([parse(path, before), parse(path, after)]);
  if (!old || !now || !keepsExamples(old, now)) return false;
  if (old.inFileTests.length === 0) return true;
  const onNewCode = (tests: string): Promise<string> => withTestsFrom(path, { source: after, tests });
  return onlyAppendsTests(path, await onNewCode(before), await onNewCode(after));
}

/** Whether merely having this test file in the run can change what the tests of other files do. */
export async function reachesOtherFiles(path: string, text: string): Promise<boolean> {
  const file = ISOLATING_RUNNER.test(text) ? undefined : await parse(path, text);
  const reaches = (statement: Node): boolean => {
    const node = statement.bare;
    if (node.kind === 'function') return file?.language.name === 'go' && /^(init|TestMain)$/.test(nameOf(node));
    if (node.kind === 'assignment') return PATCHES_MEMBER.test(node.field('left')?.text ?? '');
    return node.kind === 'call' && PATCHES_FOR_GOOD.test(node.text);
  };
  return file?.root.parts.some(reaches) ?? false;
}

/** The statements that `now` has more than `old`, or undefined if they differ in any other way. */
function insertions(old: Node, now: Node): Node[] | undefined {
  const statements = (block: Node): Node[] =>
    block.parts.filter(
      (part) =>
        !block.file.imports.some(
          ({ node }) => part === node || (part.type === 'import_declaration' && part.contains(node)),
        ),
    );
  const remaining = statements(old);
  const added: Node[] = [];
  for (const statement of statements(now)) {
    const [next] = remaining;
    const inner = next && (next.code === statement.code ? [] : insideGroup(next, statement));
    if (inner) remaining.shift();
    added.push(...(inner ?? [statement]));
  }
  return remaining.length === 0 ? added : undefined;
}

function insideGroup(old: Node, now: Node): Node[] | undefined {
  const [a, b] = [groupBody(old), groupBody(now)];
  return a && b && without(old, a) === without(now, b) ? insertions(a, b) : undefined;
}

/** The block of a statement that holds tests and is not one. */
function groupBody(statement: Node): Node | undefined {
  const test = statement.file.tests.find(({ node }) => statement.contains(node));
  return test?.node.ancestors.findLast((node) => node.kind === 'block' && node.ancestors.includes(statement));
}

function without(node: Node, hole: Node): string {
  return node === hole ? '' : node.contains(hole) ? codeOf(node, (child) => without(child, hole)) : node.code;
}

function importsOnlyGrow(old: Syntax, now: Syntax, taken: ReadonlySet<string>): boolean {
  const entries = ({ from, names, node }: Import): [string, string][] =>
    (names.length > 0 ? names : [{ local: '*', imported: '' }]).map(({ local, imported }) => [
      `${node.ancestors.length} ${from} ${imported} ${local}`,
      local,
    ]);
  const before = new Map(old.imports.flatMap(entries));
  const after = new Map(now.imports.flatMap(entries));
  const isInNewModule = (key: string): boolean => !key.startsWith('1 ') && old.tests.length === 0;
  return (
    [...after.keys()].filter((key) => before.has(key)).join() === [...before.keys()].join() &&
    [...after].every(([key, local]) => before.has(key) || isInNewModule(key) || (local !== '*' && !taken.has(local)))
  );
}

function keepsToItself({ node, marks, tables }: Test): boolean {
  const locals = new Set(
    node
      .find(({ kind }) => kind === 'binding')
      .flatMap((binding) => [...namesIn(binding.parts.slice(0, -1).concat(binding.parts.slice(0, 1)))]),
  );
  const isPython = node.file.language.name === 'python';
  const writesLocally = (assignment: Node): boolean => {
    const targets = assignment.field('left')?.find(({ kind }) => kind === 'name') ?? [];
    if (isPython && bindingsIn(assignment).length > 0) for (const { text } of targets) locals.add(text);
    return locals.has(targets[0]?.text ?? '') || targets[0]?.text === '_';
  };
  return (
    marks.every(({ kind }) => kind !== 'focus') &&
    tables.every((table) => table.kind !== 'call' && table.find(({ kind }) => kind === 'call').length === 0) &&
    node.find(({ kind }) => kind === 'assignment').every(writesLocally)
  );
}

/** Whether loading the file runs none of this new statement, and no old code can come to mean it. */
function isInert(statement: Node, taken: ReadonlySet<string>, fresh: Test[], isNew: (node: Node) => boolean): boolean {
  const node = statement.field('definition') ?? statement.bare;
  const isFree = (name: string): boolean => name !== '' && !taken.has(name) && !node.file.language.hooks.test(name);
  if (node.type === 'attribute_item') {
    const item = node.parent?.parts.find((part) => part.start > node.start && part.type !== node.type);
    return item !== undefined && isNew(item);
  }
  const runsNothing = (call: Node): boolean =>
    chainOf(call).every(({ args = [] }) =>
      args.every((arg) => arg.kind === 'function' || arg.find(({ kind }) => kind === 'call').length === 0),
    );
  if (fresh.some((test) => test.node === node)) return node.kind === 'call' ? runsNothing(node) : isFree(nameOf(node));
  const body = groupBody(statement);
  if (body) {
    const isGroup =
      node.kind === 'call' ? /describe|suite|context/.test(pathOf(node)) && runsNothing(node) : isFree(nameOf(node));
    // Hooks and names inside a new group reach only that group.
    const isScoped = (part: Node): boolean =>
      part.type === 'use_declaration' ||
      node.file.language.hooks.test(nameOf(part) || pathOf(part)) ||
      isInert(part, new Set(), fresh, isNew);
    return isGroup && body.parts.every(isScoped);
  }
  if (node.kind === 'function')
    return isFree(nameOf(node)) && attributesOf(node).length === 0 && !node.field('receiver');
  if (/^(interface|type_alias)_declaration$|^struct_item$/.test(node.type)) return isFree(nameOf(node));
  const bindings = extentOf(node).length === 1 && !statement.text.includes('@') ? bindingsIn(statement) : [];
  const declares = node.kind !== 'assignment' || node.file.language.name === 'python';
  const isWhole = statement
    .find(({ kind }) => kind === 'call')
    .every((call) => statement.contains(call.closest('function') ?? call.file.root));
  return (
    declares &&
    isWhole &&
    bindings.length > 0 &&
    bindings.every(({ name, value }) => isFree(name) && (isLiteral(value) || value.kind === 'function'))
  );
}
