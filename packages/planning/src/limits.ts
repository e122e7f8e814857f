import { PanError } from '@pan/store';

export const LIMITS = {
  fileBytes: 2 * 1024 * 1024,
  frontmatterBytes: 128 * 1024,
  lineLength: 16 * 1024,
  /** Characters in a decision, a name or any other text that PAN is asked to write. */
  entryLength: 10_000,
  /** Levels of lists or quotes in Markdown, and of maps or lists in frontmatter and config.json. */
  nesting: 64,
  /** Uses of `*anchor` in frontmatter. Each is looked up in the whole of it. */
  aliases: 100,
  milestones: 500,
} as const;

export function tooLarge(what: string, file: string, line?: number): PanError {
  return new PanError('too_large', `${file}: ${what}.`, {
    fix: 'Move what is not planning, such as logs or data, to a file of its own.',
    file,
    line,
  });
}

/** The number of the first line that is over the limit, or 0. */
export function overlongLine(lines: readonly string[]): number {
  return lines.findIndex((line) => line.length > LIMITS.lineLength) + 1;
}

export function checkSize(size: number, file: string): void {
  if (size > LIMITS.fileBytes) throw tooLarge(`the file is over the limit of ${LIMITS.fileBytes / 2 ** 20} MB`, file);
}
