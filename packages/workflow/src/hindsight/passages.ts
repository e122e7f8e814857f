import { attempt, outline, type Planning } from '@pan/planning';

const LONGEST_LINES = 30;

export interface Passage {
  file: string;
  line: number;
  end_line: number;
  /** The nearest heading at or above it. */
  heading: string;
  text: string;
}

/** A Markdown file, cut at its headings and wherever a section runs long. One without `wanted` has none. */
export function passagesOf({ disk }: Planning, file: string, wanted: RegExp): Passage[] {
  const source = attempt(file, () => disk.read(file)).value ?? '';
  return (wanted.test(source) && attempt(file, () => cut(source, file)).value) || [];
}

function cut(source: string, file: string): Passage[] {
  const lines = source.replace(/^\uFEFF/, '').split(/\r\n|\n|\r/);
  const starts: { line: number; heading: string }[] = [];
  for (const { number, heading } of outline(source, file)) {
    const last = starts.at(-1);
    if (heading || !last || number - last.line >= LONGEST_LINES)
      starts.push({ line: number, heading: heading?.title ?? last?.heading ?? '' });
  }
  return starts.flatMap(({ line, heading }, at) => {
    const text = lines
      .slice(line - 1, (starts[at + 1]?.line ?? lines.length + 1) - 1)
      .join('\n')
      .trimEnd();
    return text ? { file, line, end_line: line + text.split('\n').length - 1, heading, text } : [];
  });
}
