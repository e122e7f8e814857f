import { chainOf, type Link } from '../chain.ts';
import type { Node } from '../node.ts';
import { fromCondition, numberOf, refined } from './condition.ts';
import { meaningOf } from './matchers.ts';
import type { Assertion } from './types.ts';

const OPENS = /^(expect|soft|poll|assertThat\w*|expectTypeOf)$/;
const DESCRIBES = /^(as|describedAs|withFailMessage|using\w+|extracting|catch|then|finally)$/;

/** `expect(x).toBe(y)`, `assertThat(x).isEqualTo(y)` and `x.should.equal(y)`. Undefined if it is none of these. */
export function fromFluent(node: Node, links: readonly Link[]): Assertion[] | undefined {
  const start = links.findIndex(({ name, args }) => (args ? OPENS.test(name) : name === 'should'));
  const opening = links[start];
  if (!opening || /^(rust|go|python)$/.test(node.file.language.name)) return undefined;
  const isWordy = /^(soft|poll)$/.test(opening.name);
  if (opening.args && links.slice(0, start).some(({ args }) => args)) return fromResponse(node, links);
  if (isWordy && links[start - 1]?.name !== 'expect') return undefined;
  const [subject, hamcrest] = opening.args ?? [links[start - 1]?.node];
  const rest = links.slice(start + 1).filter(({ name }) => !DESCRIBES.test(name));
  if (opening.name === 'assertThat' && hamcrest) return [fromHamcrest(node, opening.args ?? [])];
  const last = rest.at(-1);
  if (!subject || opening.name === 'expectTypeOf' || (!last && opening.name === 'assertThatThrownBy')) {
    return [
      { node, relation: 'other', matcher: last?.name ?? '', negated: false, subject, expected: last?.args ?? [] },
    ];
  }
  if (!last || (!last.args && /^(to([A-Z]\w+)?|not|be)$/.test(last.name))) {
    const isWhole = node.parent?.type === 'expression_statement' && (start === 0 || opening.name !== 'expect');
    return isWhole && (opening.args?.length === 1 || last)
      ? [{ node, relation: 'none', matcher: '', negated: false, subject, expected: [] }]
      : [];
  }
  const negated = rest.some(({ name }) => name === 'not');
  const throws = /Thrown/.test(opening.name) || rest.some(({ name }) => name === 'rejects');
  return rest
    .filter((link) => link.args || link === last)
    .flatMap(({ name, args = [] }) => {
      const meaning = meaningOf(name, negated);
      if (throws) return [{ ...meaning, relation: 'throws' as const, node, subject, expected: args }];
      if (meaning.relation === 'truthy' && !/^(true|false)$/.test(name))
        return fromCondition(node, subject, meaning.negated);
      if (meaning.relation === 'truthy')
        return [{ ...meaning, relation: 'equal' as const, negated, implied: name, node, subject, expected: [] }];
      if (meaning.relation === 'close')
        return [{ ...meaning, node, subject, expected: args.slice(0, 1), tolerance: toleranceOf(name, args[1]) }];
      return [refined({ ...meaning, node, subject, expected: meaning.relation === 'equal' ? args.slice(0, 1) : args })];
    });
}

/** supertest's `.expect(200).expect('body')`. */
function fromResponse(node: Node, links: readonly Link[]): Assertion[] {
  const subject = links[links.findIndex(({ name }) => name === 'expect') - 1]?.node;
  return links
    .filter(({ name }) => name === 'expect')
    .map(({ args = [] }) => ({ node, relation: 'other', matcher: 'expect', negated: false, subject, expected: args }));
}

function fromHamcrest(node: Node, args: readonly Node[]): Assertion {
  let matcher = chainOf(args.at(-1) ?? node).at(-1);
  let negated = false;
  while (matcher && /^(is|not)$/.test(matcher.name) && matcher.args?.[0]?.type === 'method_invocation') {
    negated = negated !== (matcher.name === 'not');
    matcher = chainOf(matcher.args[0]).at(-1);
  }
  const meaning = meaningOf(matcher?.name.replace(/Value$/, '') ?? '', negated);
  return refined({ ...meaning, node, subject: args.at(-2), expected: matcher?.args ?? [] });
}

function toleranceOf(name: string, margin: Node | undefined): number | undefined {
  if (name === 'toBeCloseTo') return 10 ** -(numberOf(margin) ?? 2) / 2;
  return numberOf(margin?.kind === 'call' ? chainOf(margin).at(-1)?.args?.[0] : margin);
}
