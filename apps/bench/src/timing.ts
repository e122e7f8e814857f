import type { Case, Kind } from './cases/case.ts';
import type { Size } from './inputs/shape.ts';
import { type Effort, inTurns } from './measure/samples.ts';
import type { Times } from './measure/shell.ts';
import type { Checked, World } from './measure/world.ts';
import type { Peer, PeerName } from './peers/find.ts';
import { likeCall } from './peers/planners.ts';

export interface Timing {
  kind: Kind;
  name: string;
  aim: Case['aim'];
  bare: Times;
  pan: Record<Size, Times>;
  peers: Partial<Record<PeerName, Record<Size, Times>>>;
}

const BARE_NODE = { line: 'node ~/empty.cjs' };
const LONG_MS = 700;
const SIZES: Size[] = ['small', 'large'];

/** Times a case at both sizes, in turn with a bare `node` and with the peers that have its like. */
export async function timeCase(
  each: Case,
  worlds: Record<Size, World>,
  peers: Peer[],
  effort: Effort,
): Promise<Timing> {
  const calls = new Map<'pan' | PeerName, Checked>([['pan', each]]);
  for (const peer of peers) {
    const call = likeCall(peer, each);
    if (call) calls.set(peer.name, call);
  }
  const contenders: Record<string, () => Promise<Times>> = { bare: () => worlds.small.run(BARE_NODE) };
  for (const [who, call] of calls) {
    for (const size of SIZES) contenders[`${who} ${size}`] = await rehearsed(call, each, worlds[size]);
  }

  const times = await inTurns(contenders, effort);
  const sized = (who: string) => ({ small: times[`${who} small`], large: times[`${who} large`] }) as Timing['pan'];
  const { kind, name, aim } = each;
  const theirs = [...calls.keys()].slice(1).map((who) => [who, sized(who)]);
  return { kind, name, aim, bare: times.bare as Times, pan: sized('pan'), peers: Object.fromEntries(theirs) };
}

/**
 * A first run fills the caches, and shows whether each further run needs its stage back. It counts only if it took so
 * long that the caches make no difference.
 */
async function rehearsed(call: Checked, { stage, before }: Case, world: World): Promise<() => Promise<Times>> {
  const run = async (): Promise<Times> => {
    if (before) await world.run({ line: before });
    return world.run(call);
  };
  await world.enter(stage);
  const first = await run();
  const counted = first.wall > LONG_MS ? [first] : [];
  const isWriter = await world.enter(stage);
  return async () => {
    if (counted.length > 0) return counted.pop() as Times;
    const times = await run();
    if (isWriter) await world.enter(stage);
    return times;
  };
}
