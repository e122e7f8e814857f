import { type Command, GROUPS } from './prompt.ts';

/** The commands under their groups' headings, from their frontmatter. The names are placeholders, for `expand`. */
export function catalogue(commands: readonly Command[]): string {
  return Object.entries(GROUPS)
    .flatMap(([key, title]) => {
      const lines = commands
        .filter(({ group }) => group === key)
        .map(({ name, usage, description }) => `- \`{{command ${name}}}${usage ? ` ${usage}` : ''}\`: ${description}`);
      return lines.length > 0 ? `### ${title}\n\n${lines.join('\n')}` : [];
    })
    .join('\n\n');
}
