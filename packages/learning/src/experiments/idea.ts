import { readFileSync, statSync } from 'node:fs';
import { LIMITS } from '@pan/planning';
import { PanError } from '@pan/store';
import { ideaTemplateFile } from '../assets.ts';

const ENCODINGS: Record<string, string | undefined> = { fffe: 'utf-16le', feff: 'utf-16be' };

export interface Idea {
  text: string;
  /** These two are what its frontmatter asks for, as it is typed. */
  runtime: string | undefined;
  budget: string | undefined;
}

export function ideaTemplate(): string {
  return readFileSync(ideaTemplateFile(), 'utf8');
}

/** Any Markdown will do. */
export function readIdea(file: string): Idea {
  const unfit = (why: string, fix: string): PanError => new PanError('bad_idea', `${file} ${why}.`, { fix });
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() && !stats?.isFIFO())
    throw unfit(stats ? 'is not a file' : 'does not exist', 'Give --idea a Markdown file that says what to build.');
  if (stats.size > LIMITS.fileBytes)
    throw unfit(`is over ${LIMITS.fileBytes / 2 ** 20} MB`, 'Keep the idea to what should be built.');
  const text = decoded(readFileSync(file))?.replace(/\r\n?/g, '\n');
  if (text === undefined || text.includes('\0')) throw unfit('is not Unicode text', 'Save it as Markdown, in UTF-8.');
  if (text.trim() === '') throw unfit('is empty', 'Say what to build. `pan experiment template` prints a form.');
  if (text.trim() === ideaTemplate().trim()) throw unfit('is the blank template', 'Fill it in.');
  // Line by line, since the rest of it need not be YAML: a title with a colon in it is no reason to refuse.
  const header = /^\s*---[ \t]*\n(.*?)^---[ \t]*$/ms.exec(text);
  const field = (key: string): string | undefined =>
    new RegExp(`^${key}[ \\t]*:[ \\t]*["']?([^"'#\\n]*)`, 'im').exec(header?.index === 0 ? header[0] : '')?.[1]?.trim();
  return { text, runtime: field('runtime(?:[_-]preference)?') || undefined, budget: field('budget') || undefined };
}

function decoded(bytes: Buffer): string | undefined {
  try {
    return new TextDecoder(ENCODINGS[bytes.toString('hex', 0, 2)], { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
