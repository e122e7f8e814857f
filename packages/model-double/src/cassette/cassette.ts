import { PanError, readText } from '@pan/store';

/** One recorded answer. It holds only what was new in its request, so a cassette grows no faster than its session. */
export interface Take {
  /** The hash of its conversation's opening. */
  opening: string;
  round: number;
  /** The last round, and its hash. */
  heard: string;
  hash: string;
  lineage: string;
  isStream: boolean;
  events: (object | string)[];
}

export interface Cassette {
  version: 1;
  /** By hash. */
  openings: Record<string, string>;
  takes: Take[];
}

export async function readCassette(file: string): Promise<Cassette> {
  const fix = 'Record it again.';
  const text = await readText(file);
  if (text === undefined) throw new PanError('no_cassette', `There is no cassette at ${file}.`, { fix: 'Record it.' });
  try {
    const cassette: Cassette = JSON.parse(text);
    if (cassette.version === 1 && cassette.openings && cassette.takes.every(({ events }) => events)) return cassette;
  } catch (cause) {
    throw new PanError('bad_cassette', `${file} is damaged: ${(cause as Error).message}`, { fix, file, cause });
  }
  throw new PanError('bad_cassette', `${file} is not a cassette of this version.`, { fix, file });
}

export function mapStrings<T>(value: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'string' ? change(item) : item));
}
