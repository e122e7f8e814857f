import { cpus } from 'node:os';
import type { Figure } from './aims/aim.ts';
import { AIMS } from './aims/index.ts';
import { aimsOfCases } from './aims/of-cases.ts';
import { CASES } from './cases/index.ts';
import { PHASES } from './inputs/shape.ts';
import { World } from './measure/world.ts';
import type { Options } from './options.ts';
import { type Peer, peersAt } from './peers/find.ts';
import { settle } from './peers/planners.ts';
import { type Timing, timeCase } from './timing.ts';

export interface Result {
  machine: string;
  seed: number;
  clock: Options['clock'];
  peers: Peer[];
  aims: Figure[];
  timings: Timing[];
  /** Cases and aims whose calls did not work, so that nothing was timed. */
  failures: { name: string; error: string }[];
}

const USUAL = { runs: 3, ms: 200 };
/** A difference of a millisecond decides these. */
const FINE = { runs: 25, ms: 1_500 };

/** Times the cases and measures the aims that `only` selects. */
export async function measureEverything(options: Options, onStart: (name: string) => void): Promise<Result> {
  const { seed, clock, only, effort } = options;
  const peers = [
    ...new Map([...options.peers, ...options.paths.flatMap(peersAt)].map((peer) => [peer.name, peer])).values(),
  ];
  const cases = CASES.filter(({ name, kind }) => only.test(name) || only.test(kind));
  const aims = AIMS.filter(({ name }) => only.test(name) || only.test('aim'));
  if (cases.length + aims.length === 0) throw new Error(`No case or aim matches ${only.source}.`);

  const failures: Result['failures'] = [];
  async function each<Item extends { name: string }, Found>(
    items: Item[],
    measure: (item: Item) => Promise<Found>,
  ): Promise<Found[]> {
    const found: Found[] = [];
    for (const item of items) {
      onStart(item.name);
      await measure(item).then(
        (one) => found.push(one),
        ({ message }: Error) => failures.push({ name: item.name, error: message }),
      );
    }
    return found;
  }

  const timings = await World.use({ seed, phases: PHASES.small }, (small) =>
    World.use({ seed, phases: PHASES.large }, (large) => {
      for (const peer of peers) for (const world of [small, large]) settle(peer, world);
      return each(cases, (one) => timeCase(one, { small, large }, peers, effort(one.aim ? FINE : USUAL)));
    }),
  );
  const figures = await each(aims, (aim) => aim.measure({ ...options, peers }));
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${process.platform}, Node ${process.version}`;
  return { machine, seed, clock, peers, aims: [...aimsOfCases(timings, clock), ...figures.flat()], timings, failures };
}
