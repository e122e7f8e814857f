import { Draft } from '../text/draft.ts';
import { parseDocument } from '../text/frontmatter.ts';
import { setHeader } from '../text/header.ts';
import { linesUnder, outline } from '../text/outline.ts';

export const UAT_RESULTS = ['pass', 'issue', 'skipped'] as const;
export type UatResult = (typeof UAT_RESULTS)[number];

const FIELDS = ['expected', 'result', 'reported', 'debug_session', 'moved_from', 'moved_to'] as const;
type Fields = Partial<Record<(typeof FIELDS)[number], string>>;

/** One thing for a person to try. */
export interface UatTest extends Omit<Fields, 'result'> {
  number: number;
  name: string;
  result: UatResult | 'pending';
  line: number;
}

export interface Uat {
  file: string;
  /** Another tool has closed it, so its issues are history. */
  isSettled: boolean;
  tests: UatTest[];
}

interface Entry {
  number: number;
  name: string;
  line: number;
  fields: { key: keyof Fields; value: string; line: number }[];
}

export function parseUat(text: string, file: string): Uat {
  const status = parseDocument(text, file).fields.get('status').text ?? '';
  const tests = entriesIn(text, file).map(({ fields, ...entry }): UatTest => {
    const values: Fields = Object.fromEntries(fields.map(({ key, value }) => [key, value]));
    const result = UAT_RESULTS.find((known) => values.result?.toLowerCase().startsWith(known)) ?? 'pending';
    return { ...entry, ...values, result };
  });
  return { file, isSettled: /^(resolved|passed)/i.test(status), tests };
}

function entriesIn(text: string, file: string): Entry[] {
  const lines = outline(text, file);
  return lines.flatMap((heading) => {
    const [, number, name = ''] = /^(\d+)\.\s+(.*)$/.exec(heading.heading?.title ?? '') ?? [];
    if (number === undefined) return [];
    const fields = linesUnder(lines, heading).flatMap(({ text: written, number: line }) => {
      const key = FIELDS.find((field) => written.startsWith(`${field}:`));
      return key ? { key, value: unquoted(written.slice(key.length + 1).trim()), line } : [];
    });
    return { number: Number(number), name, line: heading.number, fields };
  });
}

function unquoted(value: string): string {
  try {
    return value.startsWith('"') ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** A person's words are quoted, so that they keep every character and stay on their line. */
function fieldLine(key: string, value: string): string {
  return `${key}: ${key === 'reported' ? JSON.stringify(value) : value}`;
}

/** Changes the fields of one test. A field that is given as undefined is removed. */
export function withFields(text: string, file: string, number: number, values: Fields): string {
  const entry = entriesIn(text, file).find((candidate) => candidate.number === number);
  if (!entry) return text;
  const draft = new Draft(text);
  for (const [key, value] of Object.entries(values)) {
    const at = entry.fields.find((field) => field.key === key)?.line;
    if (at && value === undefined) draft.remove(at);
    else if (at) draft.edit(at, () => fieldLine(key, value));
    else if (value !== undefined) draft.insertAfter(entry.fields.at(-1)?.line ?? entry.line, fieldLine(key, value));
  }
  const edited = draft.toString();
  const isPending = parseUat(edited, file).tests.some(({ result }) => result === 'pending');
  return setHeader(edited, { status: isPending ? 'testing' : 'complete' });
}

export function uatText(phase: string, date: string, tests: readonly (Fields & { name: string })[]): string {
  const entries = tests.map(({ name, ...values }, index) => {
    const fields: Fields = { result: '[pending]', ...values };
    const lines = FIELDS.flatMap((key) => (fields[key] === undefined ? [] : fieldLine(key, fields[key])));
    return [`### ${index + 1}. ${name}`, '', ...lines, ''].join('\n');
  });
  return [`---\nstatus: testing\nphase: "${phase}"\nstarted: ${date}\n---\n\n## Tests\n`, ...entries].join('\n');
}
