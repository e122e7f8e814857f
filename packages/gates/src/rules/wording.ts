import type { Node } from '../syntax/node.ts';
import type { Test } from '../syntax/types.ts';

const MAX_QUOTE = 70;

/** Code for a message: on one line, and short. */
export function quote(code: Node | string): string {
  const text = (typeof code === 'string' ? code : code.text).replace(/\s+/g, ' ').trim();
  return `\`${text.length > MAX_QUOTE ? `${text.slice(0, MAX_QUOTE - 1)}…` : text}\``;
}

/** The subject of a sentence about a test, or about test code outside any. */
export function theTest(test: Test | undefined): string {
  return test ? `The test "${test.titles.join(' > ')}"` : 'A test helper';
}
