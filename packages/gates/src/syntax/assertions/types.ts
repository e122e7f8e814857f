import type { Node } from '../node.ts';

export type Relation =
  | 'equal'
  | 'close'
  /** Contains, matches, has a length or a property. */
  | 'part'
  | 'bound'
  | 'type'
  | 'truthy'
  | 'exists'
  | 'throws'
  | 'snapshot'
  /** Fails whenever it is reached. */
  | 'fail'
  /** A check that we cannot read, such as a project's own helper. */
  | 'other'
  /** Names a subject and checks nothing. */
  | 'none';

/** One check, in the same terms for every language and library. */
export interface Assertion {
  node: Node;
  relation: Relation;
  /** The library's word for the check in lower case, without `assert`, `toBe` or `not`. For a bound, its operator. */
  matcher: string;
  negated: boolean;
  subject?: Node | undefined;
  expected: Node[];
  /** The expected value, where the matcher's name gives it: `toBeNull`. */
  implied?: string | undefined;
  tolerance?: number | undefined;
}
