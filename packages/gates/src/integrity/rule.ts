import { demand, demandFields, FUNCTION, LIST, oneOf, TEXT } from '../arguments.ts';
import type { Test } from '../syntax/types.ts';
import type { Diff } from './diff.ts';

/** Some lines of one version of a file. A syntax node is one. */
export interface Place {
  file: { path: string; text: string };
  line: number;
  endLine: number;
}

/** What a rule saw. It needs at least one of `before` and `after`. */
export interface Finding {
  message: string;
  before?: Place | undefined;
  after?: Place | undefined;
  test?: Test | undefined;
}

export interface Rule {
  id: string;
  /** One sentence on what it finds. */
  summary: string;
  /**
   * - `always`: refuses, unless a person accepts it.
   * - `unplanned`: refuses if there are plans and none of them covers it, and otherwise warns.
   * - `review`: warns.
   */
  level: 'always' | 'unplanned' | 'review';
  /** The code of its reasons. The default is `test_integrity`. */
  code?: string;
  /** What to do about a finding. */
  fix: string;
  check(diff: Diff): Finding[] | Promise<Finding[]>;
}

export function defineRule(rule: Rule): Rule {
  demandFields('a rule', rule, {
    id: TEXT,
    level: oneOf(['always', 'unplanned', 'review']),
    fix: TEXT,
    check: FUNCTION,
  });
  return rule;
}

export async function findingsOf(rule: Rule, diff: Diff): Promise<Finding[]> {
  const findings = await rule.check(diff);
  demand(`the findings of "${rule.id}"`, findings, LIST);
  for (const finding of findings) demandFields(`a finding of "${rule.id}"`, finding, { message: TEXT });
  return findings;
}
