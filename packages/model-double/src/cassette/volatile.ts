// What differs between two runs of the same session.

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*';
const WEEKDAY = '(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*';
const TIME = String.raw`\d\d:\d\d(?::\d\d(?:\.\d+)?)?`;

const anyOf = (...sources: (string | RegExp)[]): RegExp =>
  new RegExp(sources.map((source) => (typeof source === 'string' ? source : source.source)).join('|'), 'g');

/** Values that a model may repeat, and that a replay therefore swaps for today's: ids, hashes and dates. */
export const NAMES = anyOf(
  /\b(?:ses|prt|msg|req|resp|call|toolu)_[\w-]{16,}/,
  /(?<![\da-z])[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?![\da-z])/,
  /(?<!\d)\d{4}-\d\d-\d\d(?:[T ]\d\d[:-]\d\d(?:[:-]\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?/,
  /(?:(?<![\dA-Za-z])|(?<=\\n))[\da-f]{7,64}(?![\dA-Za-z])/,
);

/** What hosts say of the machine and the day. */
export const SURROUNDINGS = anyOf(
  /x-anthropic-billing-header:.*/,
  /(?:OS Version|Platform|Shell|Operating System|My operating system is|Available tools|Git user): .*/,
  /<(?:timezone|shell)>[^<]*/,
  String.raw`\b(?:${WEEKDAY},? )?${MONTH} +\d\d?(?:,? \d{4}| ${TIME}(?: [A-Z]{3,5}| [+-]\d\d(?:\d\d)?)?(?: \d{4}(?: [+-]\d{4})?)?)`,
  String.raw`\b${MONTH} \d{4}\b`,
);

const LISTED = /<(skill|subagent)>\n[\s\S]{0,4000}?<\/\1>/g;

/** Gemini CLI lists skills in the order in which it happens to find them. */
export function withSortedListings(text: string): string {
  const sorted = (text.match(LISTED) ?? []).toSorted().values();
  return text.replace(LISTED, (entry) => sorted.next().value ?? entry);
}

/** Timings and process ids, in what tools print. */
export const MEASUREMENTS = anyOf(
  /(?:duration_ms|PGID|\bpid|\bPID|Original token count|session ID)"?[:=> ]+[\d.]+(?![\w-])/,
  /Chunk ID: \w+/,
  /"(?:durationMs|duration_?ms|duration|elapsed\w*|seconds)": ?[\d.]+/,
  /(?<![\w.:])\d{1,6}(?:\.\d+)? ?(?:ms|s|secs?|seconds?)\b/,
);

export const TIME_OF_DAY = anyOf(String.raw`\b${TIME}`);
