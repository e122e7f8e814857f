import { basename } from 'node:path/posix';
import { PanError } from '@pan/store';
import { parseDocument } from '../text/frontmatter.ts';
import { findHeading, LINE_BREAK, type Line, linesUnder, outline } from '../text/outline.ts';
import { itemsIn } from '../text/syntax.ts';
import type { Planning } from '../tree/planning.ts';

/** In the order of work. A session that only has to find the cause stops at `diagnosed`. */
export const DEBUG_STATUSES = [
  'gathering',
  'investigating',
  'diagnosed',
  'fixing',
  'verifying',
  'awaiting_human_verify',
  'resolved',
] as const;

/** One behaviour that the bug breaks, and the test that shows it. */
export interface Reproduction {
  text: string;
  /** `file::name` */
  test?: string;
  line: number;
}

export interface DebugSession {
  slug: string;
  file: string;
  /** As written. */
  status: string;
  goal: 'find_and_fix' | 'find_root_cause_only';
  trigger: string;
  symptoms: string;
  reproductions: Reproduction[];
  /** The terms by which a resolved session is found again. */
  signature: string[];
  root_cause?: string;
  fix?: string;
}

function parseDebugSession(text: string, file: string): DebugSession {
  const { fields } = parseDocument(text, file);
  const lines = outline(text, file);
  const source = text.split(LINE_BREAK);
  const under = (title: RegExp): Line[] => {
    const heading = findHeading(lines, title);
    return heading ? linesUnder(lines, heading) : [];
  };
  // Error messages are often fenced, and the outline leaves fenced text out.
  const written = (title: RegExp): string =>
    under(title)
      .map(({ number }) => source[number - 1])
      .join('\n');
  const resolution = written(/^resolution/i);
  return {
    slug: basename(file, '.md'),
    file,
    status: fields.get('status').text?.toLowerCase() ?? '',
    goal: fields.get('goal').text === 'find_root_cause_only' ? 'find_root_cause_only' : 'find_and_fix',
    trigger: fields.get('trigger').text ?? '',
    symptoms: written(/^symptoms/i).trim(),
    reproductions: itemsIn(under(/^reproductions?$/i))
      .filter(({ indent }) => indent === 0)
      .map((item) => ({ text: item.text, test: /`([^`\s]+::[^`]+)`/.exec(item.text)?.[1], line: item.line })),
    signature: fields.get('signature').text?.split(' ') ?? [],
    root_cause: labelled(resolution, 'root[_ ]cause'),
    fix: labelled(resolution, 'fix'),
  };
}

const LABELS = 'root[_ ]cause|fix|verification|files[_ ]changed';

/** What follows a label of the Resolution section, up to the next one. */
function labelled(section: string, label: string): string | undefined {
  const parts = section.split(new RegExp(`^[-* ]{0,6}(${LABELS})\\**:\\**`, 'im'));
  const at = parts.findIndex((part, index) => index % 2 === 1 && new RegExp(`^${label}$`, 'i').test(part));
  const value = at < 0 ? '' : (parts[at + 1] ?? '').replace(/\s+/g, ' ').trim();
  return /^(\[.*\]|tbd|)$/i.test(value) ? undefined : value;
}

export function debugFolder({ folder }: Planning, state: 'open' | 'resolved'): string {
  return `${folder}/debug${state === 'resolved' ? '/resolved' : ''}`;
}

/** Sessions that cannot be read are left out. `debugSession` says what is wrong with one. */
export function listDebugSessions(planning: Planning, state: 'open' | 'resolved'): DebugSession[] {
  const folder = debugFolder(planning, state);
  return planning.disk
    .list(folder)
    .files.filter((name) => name.endsWith('.md'))
    .flatMap((name) => planning.read(`${folder}/${name}`, parseDebugSession).value ?? []);
}

export function findDebugSession(planning: Planning, name: string): DebugSession | undefined {
  const file = (['open', 'resolved'] as const)
    .map((state) => `${debugFolder(planning, state)}/${basename(name, '.md')}.md`)
    .find((path) => planning.disk.exists(path));
  return file === undefined ? undefined : parseDebugSession(planning.disk.read(file), file);
}

export function debugSession(planning: Planning, name: string): DebugSession {
  const session = findDebugSession(planning, name);
  if (session) return session;
  const open = listDebugSessions(planning, 'open').map(({ slug }) => slug);
  throw new PanError('unknown_session', `There is no debug session "${name}".`, {
    fix: open.length > 0 ? `The open ones are: ${open.join(', ')}.` : 'Open one with `pan debug start "<symptom>"`.',
  });
}
