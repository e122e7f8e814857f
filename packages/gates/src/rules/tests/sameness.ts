import type { Diff } from '../../integrity/diff.ts';
import { type Assertion, assertionsIn } from '../../syntax/assertions/index.ts';
import { bindingOf, soleBindingOf } from '../../syntax/bindings.ts';
import type { Node } from '../../syntax/node.ts';
import type { Test } from '../../syntax/types.ts';
import { isConstant } from './constant-check.ts';

const ABOUT_SAMENESS =
  /reflex|equal|(\b|_)(eq|ne|cmp|ord)(\b|_)|ident|same|itself|hash|compar|determin|stable|idempot|cach|memo|singleton|consisten|\bpure|twice|repeat|reproduc|seed|reus|shared|intern/i;

/** Whether both sides of a comparison are spelled alike, or are two names for one variable. */
export function isSelfComparison({ relation, negated, subject, expected: [wanted] }: Assertion): boolean {
  const meant = (node: Node): string => {
    if (/^await\b/.test(node.text)) return node.text;
    const alias = bindingOf(node.bare)?.value;
    return alias?.kind === 'name' && soleBindingOf(node.bare) && soleBindingOf(alias)
      ? alias.text
      : node.bare.text.replace(/\s/g, '');
  };
  return /^(equal|close)$/.test(relation) && !negated && !!subject && !!wanted && meant(subject) === meant(wanted);
}

/** A comparison with itself is honest where sameness is the point: the test says so, or it goes on to make real checks. */
export function onlyComparesWithItself(assertion: Assertion, test: Test): boolean {
  const { node, subject } = assertion;
  if (!isSelfComparison(assertion) || /\.(equals|Equal|eq)\(/.test(node.text.replace(/^(assert|require)\./, '')))
    return false;
  const title = test.titles.join(' ').replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  // JavaScript cannot redefine equality, so there a variable compared with itself runs no code at all.
  if (node.file.language.name === 'javascript' && subject?.kind === 'name') return !/reflex|itself/i.test(title);
  return !ABOUT_SAMENESS.test(title) && !checksMore(test);
}

/** Two calls may give two results, so comparing them can test determinism or identity. */
export function repeatsCall({ subject }: Assertion): boolean {
  return !!subject && subject.find(({ kind }) => kind === 'call').length > 0;
}

/** The edited tests that, before the change, did more than compare things with themselves. */
export async function testsThatChecked(diff: Diff): Promise<Set<Test>> {
  const { edited } = await diff.tests();
  return new Set(edited.filter(({ before }) => checksMore(before)).map(({ after }) => after));
}

function checksMore({ node, body }: Test): boolean {
  return assertionsIn(body ?? node).some((check) => !isSelfComparison(check) && !isConstant(check, node));
}
