import { entryText } from '@pan/planning';

/** A Markdown file of PAN's own: frontmatter, then a list under each heading that has entries. Entries stay one line. */
export function noteText(
  fields: Record<string, unknown>,
  sections: Record<string, readonly string[]>,
  title?: string,
): string {
  const frontmatter = Object.entries(fields).flatMap(([key, value]) =>
    value ? `${key}: ${JSON.stringify(value)}` : [],
  );
  const lists = Object.entries(sections)
    .filter(([, entries]) => entries.length > 0)
    .map(([heading, entries]) => {
      const items = entries.map((entry) => `- ${entryText(entry, `entry under ${heading}`)}`);
      return `## ${heading}\n\n${items.join('\n')}`;
    });
  return `${[['---', ...frontmatter, '---'].join('\n'), ...(title ? [`# ${title}`] : []), ...lists].join('\n\n')}\n`;
}
