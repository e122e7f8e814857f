import { eventStream, jsonReply, refusal } from '../reply.ts';
import type { Answer, Call, Source } from '../source.ts';
import { mapStrings, readCassette, type Take } from './cassette.ts';
import { type Drift, explain, linesOf, nearest } from './drift.ts';
import { Normaliser, type Surroundings } from './normaliser.ts';
import { type Reading, reader } from './reading.ts';
import { resolveReferences } from './references.ts';

export interface ReplayOptions extends Surroundings {
  /** Where a prompt file has changed, notes the drift and answers as recorded, so that later agents are checked too. */
  carryOn?: boolean;
}

/** Answers from a cassette. It has no way to reach a model: what the cassette lacks is drift, and is refused. */
export async function replaying(file: string, { carryOn, ...surroundings }: ReplayOptions = {}): Promise<Source> {
  const { openings, takes } = await readCassette(file);
  const normaliser = new Normaliser(surroundings);
  const read = reader(normaliser);
  const files = Object.entries(surroundings.prompts ?? {});
  const prompts = new Map(files.map(([path, text]) => [path, linesOf(normaliser.scrub(text))]));
  const byTurn = new Map<string, Take[]>();
  for (const take of takes) {
    const turn = `${take.opening} ${take.round}`;
    if (!byTurn.get(turn)?.push(take)) byTurn.set(turn, [take]);
  }
  const played = new Set<Take>();

  /** The recorded opening that the conversation stands for, and how it has drifted from that. */
  function openingOf({ part, rounds }: Reading): { hash?: string; drift?: Drift } {
    const { hash, text: now } = part(0);
    if (hash in openings) return { hash };
    const [closest, recorded] = nearest(now, Object.entries(openings), ([, text]) => text) ?? [];
    const drift = explain({ opening: now, round: rounds, part: 'opening', recorded, now }, prompts);
    return { hash: carryOn && drift.file ? closest : undefined, drift };
  }

  /** Agents that are given the same task each get an answer of their own. A request that is sent again gets the last. */
  function choose(fitting: Take[], reading: Reading): Take | undefined {
    const lineage = fitting.length > 1 && reading.lineage();
    const own = fitting.filter((take) => take.lineage === lineage);
    const pool = own.length > 0 ? own : fitting;
    return pool.find((take) => !played.has(take)) ?? pool.at(-1);
  }

  return ({ conversation }: Call): Answer => {
    const reading = read(conversation);
    const { hash, drift } = openingOf(reading);
    if (drift && !hash) return missed(drift);

    const { rounds: round } = reading;
    const last = reading.part(round);
    const candidates = byTurn.get(`${hash} ${round}`) ?? [];
    const fitting = candidates.filter((take) => round === 0 || take.hash === last.hash);
    const take = choose(fitting, reading);
    if (!take) {
      const recorded = nearest(last.text, candidates, ({ heard }) => heard)?.heard;
      return missed(
        explain({ opening: reading.part(0).text, round, part: 'round', recorded, now: last.text }, prompts),
      );
    }
    played.add(take);
    const events = mapStrings(take.events, (text) => normaliser.restore(resolveReferences(text, reading)));
    return { reply: take.isStream ? eventStream(events) : jsonReply(events[0]), drift };
  };
}

function missed(drift: Drift): Answer {
  return { reply: refusal(400, drift.message), drift };
}
