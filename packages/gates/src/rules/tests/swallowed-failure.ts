import { defineRule } from '../../integrity/rule.ts';
import { type Assertion, assertionsIn } from '../../syntax/assertions/index.ts';
import { argumentsOf, callsTo, chainOf, pathOf } from '../../syntax/chain.ts';
import type { Node } from '../../syntax/node.ts';
import { parametersOf, statementsOf } from '../../syntax/structure.ts';
import type { Test } from '../../syntax/types.ts';
import { quote } from '../wording.ts';
import { isConstant } from './constant-check.ts';
import { faultyAssertions } from './new-in-tests.ts';
import { SKIPS } from './own-guard.ts';

const CATCHES_FAILURES = {
  javascript: /^/,
  python: /^except\s*:|\b(AssertionError|BaseException|Exception)\b/,
  java: /\b(Assertion\w*Error|Throwable|Error)\b/,
  go: /^$/,
  rust: /^$/,
};
export const ONLY_LOGS =
  /^(console\.|print|log|System\.(out|err)|traceback\.|warnings\.|\w+\.printStackTrace|t\.(diagnostic|Log)|fmt\.Print|eprint)/i;

export const swallowedFailure = defineRule({
  id: 'swallowed-failure',
  summary: 'A failed assertion is caught and dropped, or never awaited.',
  level: 'always',
  fix: 'Let the failure reach the runner. To expect an error, assert on its type or its message.',
  check: (diff) =>
    faultyAssertions(
      diff,
      /catch|except|finally|suppress|recover|[rR]eject|resolves|allSettled|console\.assert|\(async\b/,
      (assertion, test) => {
        const { node } = assertion;
        // Where the runner counts assertions, one that should not have been reached upsets the count.
        if (assertion.relation === 'fail' && /\b(expect\.assertions|\w+\.plan)\(/.test(test?.node.text ?? ''))
          return undefined;
        if (test && pathOf(node) === 'console.assert')
          return { says: `cannot fail at ${quote(node)}, which only prints` };
        if (isUnawaited(node) || isLeftBehind(node, test))
          return { says: `does not await ${quote(node)}, so it can end before that fails` };
        const at =
          node.ancestors.map((ancestor) => swallowerAt(ancestor, assertion)).find(Boolean) ?? catcherAfter(node);
        return at && { says: `cannot fail at ${quote(node)}, because ${quote(at)} drops the failure`, at };
      },
    ),
});

function isDropped({ parent }: Node): boolean {
  return parent?.type === 'expression_statement' || /^void\b/.test(parent?.text ?? '');
}

function isUnawaited(node: Node): boolean {
  return (
    isDropped(node) &&
    node.file.language.name === 'javascript' &&
    /^(?!expectTypeOf).*\.(rejects|resolves|doesNotReject)\b/.test(pathOf(node))
  );
}

/** An assertion after an `await` in a callback for each item, whose promises the test does not wait for. */
function isLeftBehind(node: Node, test: Test | undefined): boolean {
  const callback = node.closest('function');
  const call = callback?.closest('call');
  if (!callback || !call || !test?.body?.contains(call) || !/\.(forEach|map)$/.test(pathOf(call))) return false;
  const hasWaited = callback.search(/\bawait\b/).some(({ start }) => start < node.end);
  const waitsOtherwise =
    /\b(done|resolve|plan|assertions)\(/.test(test.body.text) ||
    test.body.search(/\bawait\b/).some(({ start }) => start >= call.end);
  return hasWaited && isDropped(call) && !waitsOtherwise;
}

/** What, at this ancestor of an assertion, keeps its failure from the runner. */
function swallowerAt(ancestor: Node, assertion: Assertion): Node | undefined {
  const { node } = assertion;
  const body = ancestor.field('body');
  if (ancestor.kind === 'try' && body?.contains(node)) return swallowingClause(ancestor, assertion);
  if (ancestor.type === 'with_statement' && body?.contains(node)) {
    return callsTo(ancestor.parts[0] ?? ancestor, /\bsuppress\b/).find(({ text }) =>
      CATCHES_FAILURES.python.test(text),
    );
  }
  if (ancestor.kind === 'call' && /catch_unwind(\.ok)?$/.test(pathOf(ancestor))) {
    return ancestor.parent?.type === 'expression_statement' || /^let _\w* =/.test(ancestor.parent?.text ?? '')
      ? ancestor
      : undefined;
  }
  if (ancestor.type === 'await_expression' && isDropped(ancestor) && pathOf(ancestor) === 'Promise.allSettled')
    return chainOf(ancestor).at(-1)?.node.parts[0];
  // A test that expects a panic recovers, and fails if it gets any further.
  if (ancestor.kind === 'function' && node.file.language.name === 'go' && assertion.relation !== 'fail') {
    return statementsOf(body).find(
      ({ code }) =>
        /^defer func \( \) \{ (\( _ = )?recover \( \)( \))? \}/.test(code) &&
        /^Test/.test(ancestor.field('name')?.text ?? ''),
    );
  }
  return ancestor.kind === 'call' && chainOf(ancestor).at(-1)?.name === 'then' ? catcherAfter(ancestor) : undefined;
}

function swallowingClause(statement: Node, { node }: Assertion): Node | undefined {
  const returning = statement.parts.find(
    ({ type, parts }) => type === 'finally_clause' && statementsOf(parts.at(-1)).some(({ kind }) => kind === 'return'),
  );
  if (returning) return returning;
  const header = (clause: Node): string => clause.text.slice(0, (clause.parts.at(-1)?.start ?? 0) - clause.start);
  const clause = statement.parts.find(
    (part) => part.kind === 'catch' && CATCHES_FAILURES[node.file.language.name].test(header(part)),
  );
  const handler = clause?.parts.at(-1);
  // pytest's own failures are not `Exception`s, and a loop that retries has its verdict after it.
  const escapes = /^pytest\./.test(pathOf(node)) && clause && /\bException\b/.test(header(clause));
  const retries = statement.closest('loop') && /\b(break|return)\b/.test(statement.text);
  const orElse = statement.parts.find(({ type }) => type === 'else_clause');
  if (!clause || !handler || escapes || retries || (orElse && assertionsIn(orElse).length > 0)) return undefined;
  // `try { check(bad); } catch (AssertionError e) { return; } fail();` tests the check itself.
  const failsAfter = assertionsIn(statement.parent ?? statement).some(
    (later) => later.relation === 'fail' && later.node.start > statement.end,
  );
  const next = statement.parent?.parts.find(({ start }) => start >= statement.end);
  if ((failsAfter || next?.kind === 'throw') && /\breturn\b/.test(handler.text)) return undefined;
  return dropsError(handler, /(\w+)\s*[):]\s*$/.exec(header(clause).replace(/:\s*(any|unknown)/, ''))?.[1])
    ? clause
    : undefined;
}

/** The `.catch(handler)` that follows a promise, if it drops the error. */
function catcherAfter(promise: Node): Node | undefined {
  const call =
    promise.parent?.kind === 'member' && promise.parent.parts[1]?.text === 'catch' ? promise.parent.parent : undefined;
  const [handler] = call ? argumentsOf(call) : [];
  if (handler?.kind === 'member' && handler.text.startsWith('console.')) return handler;
  const body = handler?.kind === 'function' ? handler.field('body') : undefined;
  return handler && body && dropsError(body, parametersOf(handler)[0]) ? handler : undefined;
}

/** A helper's caller may check what it returns. A runner does not, unless it is a property's `false` or a promise. */
function returnsVerdict(node: Node): boolean {
  const [value] = node.kind === 'return' ? node.parts : [];
  if (!value || SKIPS.test(pathOf(value))) return false;
  const isToRunner = node.closest('function')?.field('body') === node.file.testAt(node)?.body;
  return !(isToRunner && /^(true|True|False|None)$/.test(value.text));
}

/** A handler is honest if it throws, checks something, keeps a record or hands the error on. */
function dropsError(handler: Node, error: string | undefined): boolean {
  const acceptsAnyError = (check: Assertion): boolean =>
    isConstant(check, handler) ||
    (check.subject?.text === error &&
      !check.negated &&
      (/^(exists|truthy)$/.test(check.relation) || /^(Error|Exception)$/.test(check.expected[0]?.text ?? '')));
  const checks = assertionsIn(handler);
  if (!checks.every(acceptsAnyError)) return false;
  const passesOn = (call: Node): boolean =>
    !ONLY_LOGS.test(pathOf(call)) &&
    !SKIPS.test(pathOf(call)) &&
    !call.ancestors.some((outer) => outer.kind === 'call' && handler.contains(outer)) &&
    !checks.some(({ node }) => node.contains(call)) &&
    (argumentsOf(call).some((arg) => arg.find(({ text, kind }) => kind === 'name' && text === error).length > 0) ||
      /fail|reject|exit|push|append|add$/i.test(pathOf(call)));
  return (
    handler.find(
      (node) =>
        node.kind === 'throw' ||
        node.kind === 'assignment' ||
        node.type === 'update_expression' ||
        returnsVerdict(node) ||
        (node.kind === 'call' && passesOn(node)),
    ).length === 0
  );
}
