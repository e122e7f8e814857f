import { PanError } from '@pan/store';
import { canonical, PHASE_ID } from '../phase-id.ts';
import { attempt } from '../read.ts';
import { parseDocument } from '../text/frontmatter.ts';
import { findHeading, type Line, linesUnder, outline } from '../text/outline.ts';
import { type Item, itemsIn, labelOn, plain } from '../text/syntax.ts';

export interface StateField {
  /** The label, in lower case. */
  name: string;
  value: string;
  line: number;
}

/** What `state.md` says. It is a note for the next session: progress is counted from the files, never from here. */
export interface State {
  file: string;
  /** Normalised. */
  currentPhase?: string;
  currentPhaseName?: string;
  currentPlan?: string;
  status?: string;
  lastActivity?: string;
  pausedAt?: string;
  session: { lastDate?: string; stoppedAt?: string; resumeFile?: string };
  decisions: string[];
  blockers: string[];
  /** Every `Label: value` line of the body. */
  fields: StateField[];
}

export const LISTS = {
  decisions: /^(?:(?:key|recent|accumulated|locked) )?decisions\b/i,
  blockers: /^(?:(?:active|open|current|known) )?blockers\b/i,
};

export function parseState(text: string, file: string): State {
  const lines = outline(text, file);
  const fields = fieldsIn(lines);
  // The body is what counts, so frontmatter that does not parse costs nothing but its fallback values.
  const inHeader = (name: string): string | undefined =>
    new RegExp(`^${name.replaceAll(' ', '[-_ ]?')}:`, 'im').test(text)
      ? attempt(file, () => parseDocument(text, file).fields).value?.get(name).text
      : undefined;
  const value = (name: string, otherName?: string): string | undefined =>
    [name, otherName].map((wanted) => fields.find((field) => field.name === wanted)?.value).find(Boolean) ??
    inHeader(name);
  const position = plain(value('current phase', 'phase') ?? '');
  const phase = new RegExp(`^(?:Phase\\s)?(${PHASE_ID})`, 'i').exec(position)?.[1];
  return {
    file,
    currentPhase: phase && canonical(phase),
    currentPhaseName: value('current phase name') ?? /\((.{1,300}?)\)/.exec(position)?.[1],
    // In "2 of 3", the total is left to the files.
    currentPlan: value('current plan', 'plan')?.replace(/^(\d+) of \d.*/, '$1'),
    status: value('status'),
    lastActivity: value('last activity'),
    pausedAt: value('paused at'),
    session: {
      lastDate: value('last session', 'last date'),
      stoppedAt: value('stopped at'),
      resumeFile: value('resume file'),
    },
    decisions: entriesOf(lines, LISTS.decisions).map(({ text }) => text),
    blockers: entriesOf(lines, LISTS.blockers).map(({ text }) => text),
    fields,
  };
}

/** Those under Current Position come first. An entry of a list, such as a blocker "Status: unknown", is not a field. */
export function fieldsIn(lines: readonly Line[]): StateField[] {
  const position = findHeading(lines, /^current position/i);
  const first = position ? linesUnder(lines, position) : [];
  const skipped = new Set([
    ...first,
    ...Object.values(LISTS).flatMap((title) => listLines(lines, title).filter(({ item }) => item)),
  ]);
  return [...first.filter((line) => labelOn(line.text)), ...lines.filter((line) => !skipped.has(line))].flatMap(
    (line) => {
      const label = labelOn(line.text);
      return label ? [{ name: label.name, value: label.value, line: line.number }] : [];
    },
  );
}

function listLines(lines: readonly Line[], title: RegExp): Line[] {
  const heading = findHeading(lines, title);
  return heading ? linesUnder(lines, heading) : [];
}

export function entriesOf(lines: readonly Line[], title: RegExp): Item[] {
  const items = itemsIn(listLines(lines, title));
  return items.filter(({ text, indent }) => indent <= (items[0]?.indent ?? 0) && !isPlaceholder(text));
}

export function isPlaceholder(text: string): boolean {
  return /^[-*_(\s]*(none( yet| currently)?|no (decisions|blockers)( yet)?)[.*_)\s]*$/i.test(text);
}

/** The field that a person means by `name`, in either tool's spelling: `current_phase` also finds `Phase:`. */
export function labelFor(fields: readonly StateField[], name: string, file: string): StateField {
  const wanted = name.trim().toLowerCase().replace(/[-_]/g, ' ');
  const spellings = [wanted, wanted.replace(/^current /, ''), `current ${wanted}`];
  const [field] = spellings.flatMap((spelling) =>
    fields.filter((candidate) => candidate.name.replaceAll('-', ' ') === spelling),
  );
  if (field) return field;
  const known = [...new Set(fields.map((candidate) => candidate.name))];
  throw new PanError('unknown_field', `${file} has no field "${name}".`, {
    fix: `Name one of: ${known.join(', ')}.`,
    file,
  });
}
