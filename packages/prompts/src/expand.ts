/** The words in which one installation differs from another. */
export interface Vocabulary {
  /** The shell text that runs PAN from any folder of the project. */
  pan: string;
  /** The host's own placeholder for what follows a command's name. */
  arguments: string;
  /** How to start an agent by its type. The hook gives it its model. */
  delegation: string;
  command(name: string): string;
}

const WITHOUT_AGENTS =
  'If you cannot start an agent, run `pan brief <agent> --instructions` with the flags that its task needs, ' +
  'and do its work yourself.';

const ASKING =
  'Put the questions of an `ask` block to the user together, with your tool for questions if you have one, ' +
  'and wait for the answers.';

/** Fills in the placeholders, and puts in front what the text takes for granted, such as how to run `pan`. */
export function expand(body: string, vocabulary: Vocabulary): string {
  return [
    `Wherever this text or PAN's output says \`pan\`, run \`${vocabulary.pan}\` in its place.`,
    ...(body.includes('{{agent ') ? [`${vocabulary.delegation} ${WITHOUT_AGENTS}`] : []),
    ...(body.includes('```ask') ? [ASKING] : []),
    fill(body, vocabulary),
  ].join('\n\n');
}

/** The placeholders alone, for a reader who has been told the rest. */
export function fill(body: string, vocabulary: Pick<Vocabulary, 'arguments' | 'command'>): string {
  return body
    .replace(/\{\{agent ([\w-]+)\}\}/g, '`$1`')
    .replace(/\{\{command ([\w-]+)\}\}/g, (_, name: string) => vocabulary.command(name))
    .replaceAll('{{arguments}}', () => vocabulary.arguments);
}
