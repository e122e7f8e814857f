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

interface Rehearsed {
  first: Times;
  again(): Promise<Times>;
}

const BARE_NODE = { line: 'node ~/empty.cjs' };
const SLOW_MS = 1_000;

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
    const [small, large] = [await rehearse(call, each, worlds.small), await rehearse(call, each, worlds.large)];
    // Caches make little difference to a call that is slow at any size, so its first runs do if time is short.
    const isEnough = small.first.cpu > SLOW_MS && Number.isFinite(effort.ms);
    contenders[`${who} small`] = isEnough ? async () => small.first : small.again;
    contenders[`${who} large`] = isEnough ? async () => large.first : large.again;
  }

  const times = await inTurns(contenders, effort);
  const sized = (who: string) => ({ small: times[`${who} small`], large: times[`${who} large`] }) as Timing['pan'];
  const { kind, name, aim } = each;
  const theirs = [...calls.keys()].slice(1).map((who) => [who, sized(who)]);
  return { kind, name, aim, bare: times.bare as Times, pan: sized('pan'), peers: Object.fromEntries(theirs) };
}

/** A first run fills the caches, and shows whether each further run needs its stage back. */
async function rehearse(call: Checked, { stage, before }: Case, world: World): Promise<Rehearsed> {
  const run = async (): Promise<Times> => {
    if (before) await world.run({ line: before });
    return world.run(call);
  };
  await world.enter(stage);
  const first = await run();
  const isWriter = await world.enter(stage);
  return { first, again: () => run().finally(() => isWriter && world.enter(stage)) };
}
