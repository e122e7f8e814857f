import type { TestRef } from '@pan/runners';
import type { Intent } from './intent.ts';
import { coversPath, fileOf, normalisePath, selects } from './test-id.ts';

/** Answers who allowed what: plans declare before the work, people accept afterwards. */
export class Permits {
  readonly #accepted: readonly string[];
  readonly #declared: readonly string[];
  readonly #listed: readonly string[];

  constructor(intent: Intent | undefined, accept: readonly string[]) {
    this.#accepted = accept;
    this.#declared = intent?.plans.flatMap((plan) => plan.changesBehaviour) ?? [];
    this.#listed = intent?.plans.flatMap((plan) => plan.files) ?? [];
  }

  /** A plan means to touch this file. */
  lists(path: string): boolean {
    return this.#listed.some((pattern) => coversPath(pattern, path));
  }

  /** A plan means to change what this old test pins. It has to name the test's very file: no folder or glob will do. */
  declares(test: TestRef): boolean {
    return this.#declared.some((selector) => normalisePath(fileOf(selector)) === test.file && selects(selector, test));
  }

  /** A person accepted this test, or this whole file. */
  accepts(subject: TestRef | string): boolean {
    return this.#accepted.some((selector) =>
      typeof subject === 'string' ? coversPath(selector, subject) : selects(selector, subject),
    );
  }
}
