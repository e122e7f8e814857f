import { type Assertion, assertionsIn } from './assertions/index.ts';
import { resolved } from './bindings.ts';
import { chainOf } from './chain.ts';
import { namesIn } from './code.ts';
import { iterableOf } from './flow.ts';
import type { Node } from './node.ts';
import { parse } from './parse.ts';
import { reachOf } from './reach.ts';
import { nameOf } from './structure.ts';
import type { Test } from './types.ts';

/**
 * - `exists`: it asks only that a result is there, or of a basic type.
 * - `each`: it checks each item of a result, and so passes if there is none.
 * - `succeeds`: it asks only for no error, of a function that no other test in its file calls.
 * - `own`: it checks a function of its own, and calls nothing else.
 */
export type Vacuity = 'exists' | 'each' | 'succeeds' | 'own';

const BASIC_TYPE =
  /^\W*(str|int|float|bool|list|dict|tuple|set|bytes|string|number|boolean|object|array)(\.class)?\W*$/i;

/** How the test at this line could fail on blanked functions and still check nothing that `functions` do. */
export async function vacuityOf(
  path: string,
  text: string,
  line: number,
  functions: ReadonlySet<string>,
): Promise<Vacuity | undefined> {
  const test = (await parse(path, text))?.tests.findLast(({ node }) => node.line <= line && line <= node.endLine);
  const reach = test ? reachOf(test) : [];
  const checks = reach.flatMap((node) => assertionsIn(node));
  if (!test || checks.length === 0) return undefined;
  const isResult = (node: Node | undefined): boolean => {
    const last = node && chainOf(resolved(node)).at(-1);
    return last?.args !== undefined && functions.has(last.name);
  };
  const isBare = (check: Assertion): boolean => isResult(subjectOfBareCheck(check));
  const isTruthy = ({ relation, negated, subject }: Assertion): boolean =>
    relation === 'truthy' && !negated && subject?.kind === 'name' && isResult(subject);
  if (checks.some(isBare) && checks.every((check) => isBare(check) || isTruthy(check))) return 'exists';
  if (checks.every(({ node }) => node.ancestors.some((outer) => isResult(itemsOf(outer))))) return 'each';
  if (checks.every((check) => expectsNoError(check) && isResult(check.subject) && isOnlyUse(check, test)))
    return 'succeeds';
  return checksItself(test.body, checks) ? 'own' : undefined;
}

/** In Go, a result that is not nil is how a test expects an error. */
function subjectOfBareCheck({ relation, negated, subject, expected, node }: Assertion): Node | undefined {
  if (negated || node.file.language.name === 'go') return undefined;
  if (relation === 'exists') return subject;
  if (!BASIC_TYPE.test(expected[0]?.text ?? '')) return undefined;
  return relation === 'type' ? subject : subject?.text.startsWith('typeof ') ? subject.parts[0] : undefined;
}

/** Go's empty body returns no error. Elsewhere that is no assertion, and the runs on blanked functions tell. */
function expectsNoError({ relation, negated, implied, matcher, subject, node }: Assertion): boolean {
  const isError = matcher === 'error' || /^err/i.test(subject?.text ?? '');
  return node.file.language.name === 'go' && isError && relation === 'equal' && !negated && implied === 'null';
}

/** A validator rightly lets good input through, and another test then shows what it refuses. */
function isOnlyUse({ subject }: Assertion, test: Test): boolean {
  const name = (subject && chainOf(resolved(subject)).at(-1)?.name) ?? '';
  return test.node.file.tests.every((other) => other === test || !namesIn(reachOf(other)).has(name));
}

function itemsOf(node: Node): Node | undefined {
  if (node.kind === 'loop') return iterableOf(node);
  const [receiver, method] = node.kind === 'call' ? chainOf(node).slice(-2) : [];
  return method?.name === 'forEach' ? receiver?.node : undefined;
}

function checksItself(body: Node | undefined, checks: readonly Assertion[]): boolean {
  const functions = body?.find(({ kind }) => kind === 'function') ?? [];
  const own = new Set(functions.map((fn) => nameOf(fn) || (fn.parent?.parts[0]?.text ?? '')));
  const calleeOf = (call: Node | undefined): string => (call?.bare.kind === 'call' && chainOf(call)[0]?.name) || '?';
  const isCheck = (call: Node): boolean => checks.some(({ node }) => node.start === call.start);
  const isOutside = (call: Node): boolean =>
    !own.has(calleeOf(call)) && !/^(Math|min|max|round|abs|sum|len)$/.test(calleeOf(call));
  return (
    checks.every(({ subject }) => own.has(calleeOf(subject && resolved(subject)))) &&
    !body?.find(({ kind }) => kind === 'call').some((call) => isOutside(call) && !isCheck(call))
  );
}
