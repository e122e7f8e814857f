import { PanError, readText, requireAtMost } from '@pan/store';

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

const MAX_MEGABYTES = 200;

export async function readCassette(file: string): Promise<Cassette> {
  const fix = 'Record it again.';
  requireAtMost(MAX_MEGABYTES, file);
  const text = await readText(file);
  if (text === undefined) throw new PanError('no_cassette', `There is no cassette at ${file}.`, { fix: 'Record it.' });
  try {
    const cassette: unknown = JSON.parse(text.trim());
    if (isCassette(cassette)) return cassette;
  } catch (cause) {
    throw new PanError('bad_cassette', `${file} is damaged: ${(cause as Error).message}`, { fix, file, cause });
  }
  throw new PanError('bad_cassette', `${file} is not a cassette of this version.`, { fix, file });
}

/** Damage must not pass for drift, which would blame a prompt. */
function isCassette(value: unknown): value is Cassette {
  const { version, openings, takes } = Object(value) as Cassette;
  const isText = (field: unknown): boolean => typeof field === 'string';
  const isTake = (take: Take): boolean =>
    isText(openings[take?.opening]) &&
    [take.heard, take.hash, take.lineage].every(isText) &&
    Number.isInteger(take.round) &&
    typeof take.isStream === 'boolean' &&
    Array.isArray(take.events) &&
    take.events.length > 0 &&
    take.events.every((event) => event instanceof Object || isText(event));
  const hasOpenings = openings instanceof Object && Object.values(openings).every(isText);
  return version === 1 && hasOpenings && Array.isArray(takes) && takes.every(isTake);
}

export function mapStrings<T>(value: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'string' ? change(item) : item));
}
