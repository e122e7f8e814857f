import type { Furnishing, LoadFailure, Run, Suite, TestRef, TestResult } from '@pan/runners';
import { groupBy } from '../group-by.ts';
import { selects, testId } from '../test-id.ts';

export interface SuiteRun extends Run {
  suite: Suite;
}

const RANK: Record<TestResult['status'], number> = { todo: 0, skipped: 0, passed: 1, failed: 2 };

/** What all suites reported on one tree. */
export class Results {
  readonly runs: readonly SuiteRun[];
  /** One for each id. Where several share an id, a failure outranks a pass, and a pass a skip. */
  readonly tests: readonly TestResult[];
  readonly loadFailures: readonly LoadFailure[];
  readonly furnishing: Furnishing;
  readonly #byId = new Map<string, TestResult>();
  readonly #byFile: Map<string, TestResult[]>;

  constructor(runs: readonly SuiteRun[], furnishing: Furnishing) {
    this.runs = runs;
    this.furnishing = furnishing;
    this.loadFailures = runs.flatMap((run) => run.loadFailures);
    for (const test of runs.flatMap((run) => run.tests)) {
      const twin = this.find(test);
      if (!twin || RANK[test.status] > RANK[twin.status]) this.#byId.set(testId(test), test);
    }
    this.tests = [...this.#byId.values()];
    this.#byFile = groupBy(this.tests, ({ file }) => file);
  }

  find(test: TestRef): TestResult | undefined {
    return this.#byId.get(testId(test));
  }

  passed(test: TestRef): boolean {
    return this.find(test)?.status === 'passed';
  }

  /** The tests that a path or a `file::name` selects. */
  selected(selector: string): TestResult[] {
    return this.tests.filter((test) => selects(selector, test));
  }

  with(status: TestResult['status']): TestResult[] {
    return this.tests.filter((test) => test.status === status);
  }

  in(file: string): readonly TestResult[] {
    return this.#byFile.get(file) ?? [];
  }

  loadFailureIn(file: string): LoadFailure | undefined {
    return this.loadFailures.find((failure) => failure.file === file);
  }

  /** Whether the run neither reported on the file nor failed to load it. */
  isSilentOn(file: string): boolean {
    return this.in(file).length === 0 && !this.loadFailureIn(file);
  }

  /** Runs that stopped before their end. */
  get broken(): SuiteRun[] {
    return this.runs.filter(({ outcome }) => outcome !== 'finished' && outcome !== 'no_results');
  }

  /** Whether any test was really executed. */
  get ranTests(): boolean {
    return this.tests.some(({ status }) => RANK[status] > 0);
  }

  /** Why a failure here might be the scratch folder's fault, beyond what also held for `control`. */
  doubt(control: Results): string | undefined {
    return (
      this.furnishing.leaks[0] ?? this.furnishing.missing.find((lack) => !control.furnishing.missing.includes(lack))
    );
  }
}
