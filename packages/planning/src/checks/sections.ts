import { findHeading, linesUnder, outline } from '../text/outline.ts';
import type { Source } from './decisions.ts';
import { error, type Problem } from './problem.ts';

/** Each of these headings is there, with something under it. */
export function checkSections({ file, text }: Source, titles: readonly string[]): Problem[] {
  const lines = outline(text, file);
  return titles.flatMap((title) => {
    const heading = findHeading(lines, new RegExp(`^${title}`, 'i'));
    if (heading && linesUnder(lines, heading).some((line) => line.text && !line.heading)) return [];
    return error('section_missing', {
      message: `The section "${title}" is ${heading ? 'empty' : 'missing'}.`,
      fix: `Write it under "## ${title}". If there is nothing to say, write "None".`,
      file,
      line: heading?.number,
    });
  });
}
