import { type Assertion, assertionsIn } from '../../syntax/assertions/index.ts';
import { bindingOf } from '../../syntax/bindings.ts';
import { callsTo, chainOf } from '../../syntax/chain.ts';
import { codeOf, wordsOf } from '../../syntax/code.ts';
import { memoise } from '../../syntax/memoise.ts';
import type { Node } from '../../syntax/node.ts';
import { reachOf } from '../../syntax/reach.ts';
import { nameOf } from '../../syntax/structure.ts';
import type { Test } from '../../syntax/types.ts';

/** An assertion, as one test makes it. */
export interface Check extends Assertion {
  test: Test;
}

/** A check with its variables written out, so that naming a value changes nothing and changing it does. */
export interface Expectation extends Check {
  /** The subject as it is written. */
  written: string;
  about: string;
  wants: string;
}

const SIZE_OF = /^(.*) \. (?:length|(?:size|len|length) \( \))$/s;
/** In Rust, `f()` equals `Ok(1)` just where `f()?` equals 1. */
const WRAPPED = /^(?:Ok|Some) \( (.*) \)$/s;
const MAX_EXPANSION = 2000;
const MAX_HOPS = 3;

export function checksOf(test: Test): Check[] {
  const assertions = [...new Set(reachOf(test).flatMap(assertionsIn)), ...helperCalls(test), ...expectedOutput(test)];
  const wrappers = assertions.flatMap(
    ({ relation, negated, subject }) => (relation === 'throws' && !negated && subject) || [],
  );
  const isInverted = ({ node }: Assertion): boolean => wrappers.some((wrapper) => wrapper.contains(node));
  return assertions
    .filter(({ node, relation }) => relation !== 'none' && (node.file.testAt(node) ?? test) === test)
    .map((assertion) => ({ ...assertion, test, negated: assertion.negated !== isInverted(assertion) }));
}

export function expectationOf(check: Check): Expectation {
  const isLength = check.relation === 'part' && /^(len|length(of)?|size)$/.test(check.matcher);
  const spell = (code = ''): string => (isLength ? `len ( ${code} )` : code.replace(SIZE_OF, 'len ( $1 )'));
  const about = spell(check.subject && writtenOut(check.subject));
  const wants = check.implied ?? check.expected.map((value) => expanded(value)).join(' , ');
  const wrapped = check.relation === 'equal' && !check.negated ? WRAPPED.exec(wants)?.[1] : undefined;
  return {
    ...check,
    relation: isLength ? 'equal' : check.relation,
    written: spell(check.subject?.bare.code),
    about: wrapped ? `${about} ?` : about.replace(/ \. unwrap \( \)$/, ' ?'),
    wants: wrapped ?? wants,
  };
}

export function expectationsOf(test: Test): Expectation[] {
  return checksOf(test).map(expectationOf);
}

/** The values of the variables that some code uses, directly or not. */
export function valuesBehind(node: Node, hops = MAX_HOPS): Node[] {
  const values = [...wordsOf(node.text)].flatMap((word) => bindingOf(node.parts[0] ?? node, word)?.value ?? []);
  return values.filter(isData).flatMap((value) => [value, ...(hops > 1 ? valuesBehind(value, hops - 1) : [])]);
}

/** Equal for checks that were left exactly as they were. Far cheaper than `keyOf`. */
export function sourceOf({ node, subject, matcher, negated, implied }: Check): string {
  return [matcher, negated, implied, node.text, subject?.text, ...valuesBehind(node).map(({ text }) => text)].join(
    '\0',
  );
}

function isData(value: Node): boolean {
  return (
    value.kind !== 'function' &&
    value.end - value.start < MAX_EXPANSION &&
    !/^(await import|require)\(/.test(value.text)
  );
}

/** A call to a helper that asserts is a check too, and its arguments are what it expects. */
function helperCalls(test: Test): Assertion[] {
  const helpers = reachOf(test).filter((helper) => helper !== test.node && assertionsIn(helper).length > 0);
  const names = new Set(helpers.map(nameOf).filter(Boolean));
  const known = new Set(assertionsIn(test.node).map(({ node }) => node));
  const calls =
    names.size > 0
      ? callsTo(test.node, new RegExp(`\\b(${[...names].join('|')})\\b`)).filter((node) => !known.has(node))
      : [];
  return calls.flatMap((node): Assertion[] => {
    const { name = '', args = [] } = chainOf(node).at(-1) ?? {};
    const expected = args.filter(({ kind }) => kind !== 'function');
    return names.has(name) ? [{ node, relation: 'other', matcher: name, negated: false, expected }] : [];
  });
}

/** What one of Go's examples must print. */
function expectedOutput({ body, titles }: Test): Assertion[] {
  const node = titles[0]?.startsWith('Example') ? body?.search(/\/\/\s*(unordered )?output:/i)[0] : undefined;
  if (!node || !body) return [];
  const implied = node.file.text.slice(node.start, body.end).replace(/\s+/g, ' ');
  return [{ node, relation: 'equal', matcher: 'output', negated: false, expected: [], implied }];
}

/** Equal for two spellings of one check. */
export function keyOf({ relation, matcher, negated, about, wants, tolerance }: Expectation): string {
  const operands = relation === 'equal' ? [about, wants].sort() : [about, wants];
  const how = /^(bound|other)$/.test(relation)
    ? matcher
    : relation === 'part'
      ? matcher.replace(/^(includ|contain|in$).*/, 'in')
      : '';
  return [relation, how, negated, ...operands, tolerance].join('\0');
}

/** Many checks of a chain share one subject. */
const writtenOut = memoise((subject: Node) => expanded(subject));

function expanded(expression: Node, hops = MAX_HOPS): string {
  const node = expression.bare;
  if (node.kind === 'function' && node.field('body')) return expanded(node.field('body') ?? node, hops);
  if (node.kind === 'block' && node.parts.length === 1) return expanded(node.parts[0] ?? node, hops);
  if (node.kind === 'record')
    return `{ ${node.parts
      .map((part) => expanded(part, hops))
      .sort()
      .join(' , ')} }`;
  if (node.kind !== 'name') return codeOf(node, (child) => expanded(child, hops));
  const isLabel =
    node.type !== 'identifier' ||
    (/^(member|pair)$/.test(node.parent?.kind ?? '') &&
      (node.parent?.parts[0] === node) === (node.parent?.kind === 'pair'));
  const value = hops > 0 && !isLabel ? bindingOf(node)?.value : undefined;
  return value && isData(value) ? expanded(value, hops - 1) : node.code;
}
