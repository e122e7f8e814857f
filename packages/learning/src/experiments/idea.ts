import { isUtf8 } from 'node:buffer';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { LIMITS } from '@pan/planning';
import { PanError } from '@pan/store';
import { ideaTemplateFile } from '../assets.ts';

const FRONTMATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;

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
export async function readIdea(file: string): Promise<Idea> {
  const unfit = (why: string, fix: string): PanError => new PanError('bad_idea', `${file} ${why}.`, { fix });
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() && !stats?.isFIFO())
    throw unfit(stats ? 'is not a file' : 'does not exist', 'Give --idea a Markdown file that says what to build.');
  // A pipe does not tell its size.
  const bytes = await buffer(createReadStream(file, { end: LIMITS.fileBytes }));
  if (bytes.length > LIMITS.fileBytes)
    throw unfit(`is over ${LIMITS.fileBytes / 2 ** 20} MB`, 'Keep the idea to what should be built.');
  if (!isUtf8(bytes) || bytes.includes(0)) throw unfit('is not UTF-8 text', 'Save it as Markdown, in UTF-8.');

  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  const { header, body } = partsOf(text);
  const form = 'Say what to build. `pan experiment template` prints a form.';
  if (body === '') throw unfit(header ? 'has nothing after its frontmatter' : 'is empty', form);
  if (body === partsOf(ideaTemplate()).body) throw unfit('is the blank template', 'Fill it in.');
  // Line by line, since the rest of it need not be YAML: a title with a colon in it is no reason to refuse.
  const field = (key: string): string | undefined =>
    new RegExp(`^${key}[^\\S\\n]*:[^\\S\\n]*["'“‘]?([^"'”’#\\n]*)`, 'im').exec(header)?.[1]?.trim() || undefined;
  return { text, runtime: field('runtime(?:[ _-]preference)?'), budget: field('budget') };
}

function partsOf(text: string): { header: string; body: string } {
  const trimmed = text.trim();
  const [whole = '', header = ''] = FRONTMATTER.exec(trimmed.slice(0, LIMITS.frontmatterBytes)) ?? [];
  return { header, body: trimmed.slice(whole.length).trim() };
}
