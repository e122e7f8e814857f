import { CONTROL, failuresIn, hitsIn, type Lane, type TrialResult } from '@pan/runners/trials';
import { isDetected, type Verdict } from '../run.ts';
import { ignoredIn, type Probe } from './probe.ts';
import { isSlowUnit, quickSelection, selectionsFor, timeOf } from './selections.ts';

export interface Candidate {
  number: number;
  /** An earlier run in the same process may have done for it what it leaves undone. */
  needsCleanPass: boolean;
  /** A slow unit runs only its quick tests, so it has to be asked again before the mutant counts as a survivor. */
  isHasty: boolean;
}

/** `unsure`: only the project's own command can tell. */
export type Finding = Verdict | 'unsure';

export function isNoticed(finding: Finding | undefined): boolean {
  return typeof finding === 'object' && isDetected(finding);
}

const LEAST_LOOP_LIMIT = 100_000;
const MAX_FLAKES = 3;

/** Tries mutants against one unit. It believes a failure only if the same tests pass without the mutant. */
export class Examiner {
  /** Tests that have been seen to fail twice in a row under one mutant. */
  readonly #proven = new Set<string>();
  /** Selections of tests, and whether they pass in a clean process. */
  readonly #controls = new Map<string, boolean>();

  constructor(
    readonly probe: Probe,
    readonly graceMs: number,
  ) {}

  async examine(lane: Lane, candidate: Candidate): Promise<Finding> {
    const { needsFresh, once } = this.probe;
    const { number, needsCleanPass, isHasty } = candidate;
    const inPlace = async (selections: string[][]): Promise<Verdict | undefined> =>
      needsFresh || once.has(number) ? undefined : this.#inPlace(lane, candidate, selections);
    if (isHasty && isSlowUnit(this.probe)) {
      const skip = quickSelection(number, this.probe);
      return (skip && (await inPlace([skip]))) ?? { status: 'survived' };
    }
    return (await inPlace(selectionsFor(number, this.probe, needsCleanPass))) ?? this.#afresh(lane, number);
  }

  /** Undefined if the process as it is cannot be trusted with the answer. */
  async #inPlace(
    lane: Lane,
    { number, needsCleanPass }: Candidate,
    selections: string[][],
  ): Promise<Verdict | undefined> {
    for (const skip of selections) {
      const result = await this.#run(lane, number, skip);
      const verdict = this.#verdictOn(result);
      if (verdict) {
        if (result.ending !== 'finished' && result.ending !== 'overran' && !result.isClean) return undefined;
        if (await this.#holds(lane, number, skip, result)) return verdict;
        if (!result.isClean) return undefined;
      } else if (skip === selections.at(-1)) {
        const wasReached = hitsIn(result).length > 0;
        return result.isClean || (wasReached && !needsCleanPass) ? { status: 'survived' } : undefined;
      }
    }
    return undefined;
  }

  async #afresh(lane: Lane, number: number): Promise<Finding> {
    for (let flakes = 0; flakes < MAX_FLAKES; flakes++) {
      const result = await this.#run(lane, number, [], true);
      const verdict = this.#verdictOn(result);
      if (!verdict) return { status: 'survived' };
      if (await this.#holds(lane, number, [], result, true)) return verdict;
      const [test] = failuresIn(result);
      if (test) this.probe.flaky.add(test);
      this.#controls.clear();
    }
    return 'unsure';
  }

  async #holds(lane: Lane, number: number, skip: string[], result: TrialResult, fresh = false): Promise<boolean> {
    const [test = result.ending] = failuresIn(result);
    if (!this.#proven.has(test) && !this.#verdictOn(await this.#run(lane, number, skip, fresh))) return false;
    // What came after the failure did not run, and need not now.
    const ran = new Set(result.tests.map(({ name }) => name));
    const isPlain = result.ending === 'finished' && test !== '' && !result.isClean;
    const same = isPlain ? this.probe.tests.map(({ name }) => name).filter((name) => !ran.has(name)) : skip;
    const known = result.isClean ? this.#controls.get(same.join('\n')) : undefined;
    const passes = known ?? !this.#verdictOn(await this.#run(lane, CONTROL, same, fresh));
    if (result.isClean) this.#controls.set(same.join('\n'), passes);
    if (passes) this.#proven.add(test);
    return passes;
  }

  #run(lane: Lane, mutant: number, skip: string[], fresh = false): Promise<TrialResult> {
    const { unit, loops, tests } = this.probe;
    const skipped = new Set(skip);
    const ms = Math.max(0, this.probe.ms - timeOf(tests)) + timeOf(tests.filter(({ name }) => !skipped.has(name)));
    const limits = { loopLimit: Math.max(LEAST_LOOP_LIMIT, 200 * loops), timeoutMs: this.graceMs + 5 * ms };
    return lane.run({ unit, mutant, skip: [...ignoredIn(this.probe), ...skip], fresh, ...limits });
  }

  #verdictOn(result: TrialResult): Verdict | undefined {
    const { name } = this.probe.unit;
    if (result.ending !== 'finished')
      return { status: result.ending === 'crashed' ? 'crashed' : 'timed_out', by: name };
    const [test] = failuresIn(result);
    return test === undefined ? undefined : { status: 'killed', by: test ? `${name}::${test}` : name };
  }
}
