import {
  failuresIn,
  hitsIn,
  isSound,
  type Lane,
  TRACE,
  type TrialResult,
  type TrialTest,
  type Unit,
} from '@pan/runners/trials';

/** What a unit does with no mutant on. */
export interface Probe {
  unit: Unit;
  /** Those that pass every time. */
  tests: TrialTest[];
  /** The mutants that these reach, and that are reached outside any test. */
  reached: Set<number>;
  outsideTests: Set<number>;
  /** Reached only the first time in a process, so they can be tried only in a new one. */
  once: Set<number>;
  /** It cannot be run twice in one process. */
  needsFresh: boolean;
  /** Tests without a say. The failing ones may have the switches, or what an earlier run left on disk, to thank for it. */
  failing: Set<string>;
  flaky: Set<string>;
  foreign: Set<string>;
  /** Reached by failing or flaky tests. */
  doubtful: Set<number>;
  /** It does not load, or does not end. */
  isBroken: boolean;
  /** No other unit had run in its process. */
  wasFirst: boolean;
  loops: number;
  ms: number;
}

const MAX_ATTEMPTS = 4;

export function ignoredIn({ failing, flaky, foreign }: Pick<Probe, 'failing' | 'flaky' | 'foreign'>): string[] {
  return [...failing, ...flaky, ...foreign];
}

/** Runs a unit to see what its tests reach, and again to see whether they can be relied on. */
export async function probe(lane: Lane, unit: Unit, timeoutMs: number): Promise<Probe> {
  const ignored = { failing: new Set<string>(), flaky: new Set<string>(), foreign: new Set<string>() };
  const doubtful = new Set<number>();
  const trace = (fresh: boolean): Promise<TrialResult> =>
    lane.run({ unit, mutant: TRACE, skip: ignoredIn(ignored), loopLimit: 0, timeoutMs, fresh });
  const ignore = (kind: Set<string>, names: string[], seenIn: TrialResult): void => {
    for (const name of names) kind.add(name);
    // A test program cannot say which of its tests reached what.
    const own = seenIn.tests.filter(({ name }) => names.includes(name)).flatMap(({ hits }) => hits);
    for (const hit of [...own, ...seenIn.hits]) doubtful.add(hit);
  };

  for (let attempt = 1; ; attempt++) {
    // Where all files share a process, starting one for each would cost more than the tests do.
    let first = await trace(attempt > 1);
    if (!first.isClean && !isSound(first)) first = await trace(true);
    const foreign = first.tests.map(({ name }) => name).filter((name) => name && unit.runs?.(name) === false);
    const failed = failuresIn(first).filter((name) => !foreign.includes(name));
    const isBroken = first.ending !== 'finished' || failed.includes('') || attempt > MAX_ATTEMPTS;
    const found = { unit, ...ignored, doubtful, isBroken, wasFirst: first.isClean, loops: first.loops, ms: first.ms };
    if (isBroken) return { ...found, ...coverage(first, first), reached: new Set(), needsFresh: true };
    if (failed.length + foreign.length > 0) {
      for (const name of foreign) ignored.foreign.add(name);
      const still = failed.length > 0 ? failuresIn(await trace(true)) : [];
      for (const name of failed) ignore(still.includes(name) ? ignored.failing : ignored.flaky, [name], first);
      continue;
    }
    if (hitsIn(first).length === 0) return { ...found, ...coverage(first, first), needsFresh: false };
    const second = await trace(false);
    if (isSound(second)) return { ...found, ...coverage(first, second), needsFresh: false };

    // Two more in new processes tell state that stays in memory from state on disk, and both from chance.
    const again = [await trace(true), await trace(true)];
    if (!second.isClean && again.every(isSound)) return { ...found, ...coverage(first, first), needsFresh: true };
    for (const name of new Set([second, ...again].flatMap(failuresIn))) {
      const isSteady = again.every((result) => failuresIn(result).includes(name));
      if (name) ignore(isSteady ? ignored.failing : ignored.flaky, [name], first);
    }
  }
}

/** What a process loads only once was charged to the first unit that did, but the later ones depend on it too. */
export function shareLoads(probes: readonly Probe[]): void {
  const loaded = probes.flatMap(({ once, outsideTests }) => [...once].filter((hit) => outsideTests.has(hit)));
  for (const { reached, once } of probes.filter(({ wasFirst, isBroken }) => !wasFirst && !isBroken))
    for (const hits of [reached, once]) for (const hit of loaded) hits.add(hit);
}

function coverage(first: TrialResult, second: TrialResult): Pick<Probe, 'tests' | 'reached' | 'outsideTests' | 'once'> {
  const [again, againOutside] = [new Set(hitsIn(second)), new Set(second.hits)];
  const once = [
    ...hitsIn(first).filter((hit) => !again.has(hit)),
    ...first.hits.filter((hit) => !againOutside.has(hit)),
  ];
  return {
    tests: first.tests,
    reached: new Set(hitsIn(first)),
    outsideTests: new Set(first.hits),
    once: new Set(once),
  };
}
