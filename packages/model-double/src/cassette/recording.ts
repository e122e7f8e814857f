import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { writeAtomic } from '@pan/store';
import { eventsOf, isStream } from '../reply.ts';
import type { Answer, Call, Source } from '../source.ts';
import { type Cassette, mapStrings } from './cassette.ts';
import { Normaliser, type Surroundings } from './normaliser.ts';
import { reader } from './reading.ts';
import { withReferences } from './references.ts';

export interface Recording extends Source {
  /** An earlier cassette stays as it is until this is called. */
  save(file: string): Promise<void>;
}

/** Passes on a source's answers and keeps them, with no header, no secret and no path of this machine. */
export function recording(source: Source, surroundings: Surroundings = {}): Recording {
  const normaliser = new Normaliser(surroundings, source.secrets);
  const read = reader(normaliser);
  const cassette: Cassette = { version: 1, openings: {}, takes: [] };

  async function answer(call: Call): Promise<Answer> {
    const answered = await source(call);
    const { reply } = answered;
    if (reply.status !== 200 || reply.cut) return answered;

    const reading = read(call.conversation);
    const [opening, last] = [reading.part(0), reading.part(reading.rounds)];
    // A stream splits its text anywhere, in the middle of a secret or a path too.
    const events = isStream(reply) ? call.protocol.joined(eventsOf(reply)) : eventsOf(reply);
    cassette.openings[opening.hash] = opening.text;
    cassette.takes.push({
      opening: opening.hash,
      round: reading.rounds,
      heard: reading.rounds > 0 ? last.text : '',
      hash: reading.rounds > 0 ? last.hash : '',
      lineage: reading.lineage(),
      isStream: isStream(reply),
      events: mapStrings(events, (text) => withReferences(normaliser.scrub(text), reading)),
    });
    return answered;
  }

  async function save(file: string): Promise<void> {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeAtomic(file, `${JSON.stringify(cassette, null, 1)}\n`);
  }
  return Object.assign(answer, { save });
}
