import { outline } from '@pan/planning';

/** Lines of a prompt, from 0. `end` is the first that is not among them. */
export interface Section {
  start: number;
  end: number;
}

const PLACEHOLDER = /\{\{.*?\}\}/g;
const MOST_GROWTH = 1000;

/** A prompt's sections: what lies under each heading or, where it has none, its paragraphs. Never its frontmatter. */
export function sectionsOf(text: string): Section[] {
  const source = text.trimEnd().split('\n');
  const lines = outline(text, 'the prompt').filter((line) => line.text.trim());
  const headings = lines.filter(({ heading }) => heading);
  const paragraphs = lines.filter(({ number, text }) => !source[number - 2]?.trim() && /^\S/.test(text));
  const starts = [...new Set([...lines.slice(0, 1), ...(headings.length > 1 ? headings : paragraphs)])];
  return starts.map(({ number }, index) => ({
    start: number - 1,
    end: (starts[index + 1]?.number ?? source.length + 1) - 1,
  }));
}

export function textOf(text: string, { start, end }: Section): string {
  return text.split('\n').slice(start, end).join('\n').trim();
}

/** The prompt with one section replaced. Undefined if that changes nothing, bloats it or alters what it includes. */
export function rewritten(text: string, section: Section, proposal: string): string | undefined {
  const [before, after] = [textOf(text, section), proposal.trim()];
  const placeholders = (part: string): string => String(part.match(PLACEHOLDER)?.sort());
  if (!after || after === before || after.length > before.length + MOST_GROWTH) return undefined;
  if (placeholders(after) !== placeholders(before)) return undefined;
  const lines = text.split('\n');
  const rest = lines.slice(section.end).join('\n');
  return [...lines.slice(0, section.start), after, ...(rest.trim() ? ['', rest] : [''])].join('\n');
}
