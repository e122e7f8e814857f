import { basename, dirname } from 'node:path';
import { diffArrays } from 'diff';

export interface ChangedLine {
  change: 'added' | 'removed';
  text: string;
  /** In the prompt file: of the line itself or, if it is gone, of the one before it. */
  line?: number;
}

/** A request that the cassette does not hold. */
export interface Drift {
  /** The agent or command whose conversation it is. */
  agent: string;
  /** The prompt file that changed, if one did. */
  file?: string;
  /** How many turns the model had had. */
  round: number;
  lines: ChangedLine[];
  message: string;
}

/** The lines of each prompt file, trimmed. */
export type PromptLines = Map<string, string[]>;

const SHOWN_LINES = 12;
const LONGEST_LINE = 200;
const MAX_EDITS = 2_000;

export function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}

/** The candidate that differs from the text in the fewest lines. */
export function nearest<T>(text: string, candidates: readonly T[], textOf: (candidate: T) => string): T | undefined {
  const own = new Set(linesOf(text));
  const distances = candidates.map((candidate) => {
    const other = new Set(linesOf(textOf(candidate)));
    return own.size + other.size - 2 * [...other].filter((line) => own.has(line)).length;
  });
  return candidates[distances.indexOf(Math.min(...distances))];
}

interface Miss {
  opening: string;
  round: number;
  /** What differs: the opening or the last round. */
  part: 'opening' | 'round';
  recorded: string | undefined;
  now: string;
}

export function explain({ opening, round, part, recorded, now }: Miss, prompts: PromptLines): Drift {
  const files = filesIn(opening, prompts);
  const changes = recorded === undefined ? [] : changesOf(recorded, now);
  const [file, text = []] = (part === 'opening' && likeliest(changes, files)) || [];
  const lines = numbered(changes, text);

  const owners = files.filter(([path]) => /(^|\/)(agents?|commands?|skills)\//.test(path));
  const owner = owners.find(([path]) => path === file)?.[0] ?? owners[0]?.[0] ?? file;
  const agent = owner ? nameOf(owner) : 'the main session';
  const what = part === 'opening' ? `${file ?? 'its prompt'} has changed` : `turn ${round} went differently`;
  const headline = recorded === undefined ? `turn ${round + 1} was never recorded.` : `${what} since the recording.`;
  return { agent, file, round, lines, message: [`Drift in ${agent}: ${headline}`, ...shown(lines)].join('\n') };
}

type Change = ChangedLine & { after: string };

function changesOf(recorded: string, now: string): Change[] {
  const [before, later] = [recorded.split('\n'), now.split('\n')];
  const hunks = diffArrays(before, later, { maxEditLength: MAX_EDITS }) ?? [
    { removed: true, added: false, value: before },
    { removed: false, added: true, value: later },
  ];
  let after = '';
  return hunks.flatMap(({ added, removed, value }) => {
    if (added || removed) return value.map((text): Change => ({ change: added ? 'added' : 'removed', text, after }));
    after = value.findLast((line) => line.trim())?.trim() ?? after;
    return [];
  });
}

/** Gives each change its line in the prompt file, if that has it. The changes are in the file's order. */
function numbered(changes: Change[], file: string[]): ChangedLine[] {
  const firsts = new Map(file.map((text, index) => [text, index] as const).reverse());
  let lastAdded = -1;
  return changes.map(({ after, ...changed }) => {
    const [anchor, text] = [firsts.get(after) ?? -1, changed.text.trim()];
    if (changed.change === 'removed') return anchor === -1 ? changed : { ...changed, line: anchor + 1 };
    const index = firsts.has(text) ? file.indexOf(text, Math.max(anchor, lastAdded + 1)) : -1;
    if (index === -1) return changed;
    // A blank line is found anywhere, so it says nothing of where the next one is.
    if (text) lastAdded = index;
    return { ...changed, line: index + 1 };
  });
}

/** The files that are mostly in the opening. Frontmatter never gets there. */
function filesIn(opening: string, prompts: PromptLines): [string, string[]][] {
  const present = new Set(linesOf(opening));
  return [...prompts].filter(([, lines]) => {
    const body = lines.slice(lines[0] === '---' ? lines.indexOf('---', 1) + 1 : 0).filter(Boolean);
    const found = body.filter((line) => present.has(line)).length;
    return found > 0 && found * 2 >= body.length;
  });
}

/** The first of the files that hold the most of the new lines or, where none is new, the lines before those that went. */
function likeliest(changes: Change[], files: [string, string[]][]): [string, string[]] | undefined {
  const added = changes.filter(({ change, text }) => change === 'added' && text.trim()).map(({ text }) => text.trim());
  const clues = added.length > 0 ? added : changes.map(({ after }) => after).filter(Boolean);
  const votes = files.map(([, lines]) => new Set(lines)).map((lines) => clues.filter((clue) => lines.has(clue)).length);
  return files[votes.indexOf(Math.max(1, ...votes))];
}

function nameOf(path: string): string {
  return basename(path) === 'SKILL.md' ? basename(dirname(path)) : basename(path).replace(/\..*/, '');
}

function shown(lines: ChangedLine[]): string[] {
  const first = lines.slice(0, SHOWN_LINES).map(({ change, text, line }) => {
    const place = change === 'added' && line ? ` (line ${line})` : '';
    return `${change === 'added' ? '+' : '-'} ${text.slice(0, LONGEST_LINE)}${place}`;
  });
  return lines.length > SHOWN_LINES ? [...first, `and ${lines.length - SHOWN_LINES} more lines`] : first;
}
