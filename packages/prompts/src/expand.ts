/** The words in which one installation differs from another. */
export interface Vocabulary {
  /** The shell text that runs PAN from any folder of the project. */
  pan: string;
  /** The host's own placeholder for what follows a command's name. */
  arguments: string;
  command(name: string): string;
}

/** Fills in `{{arguments}}` and `{{command NAME}}`, and says how to run `pan`, which may not be on the PATH. */
export function expand(body: string, vocabulary: Vocabulary): string {
  const filled = body.replace(/\{\{(?:arguments|command ([\w-]+))\}\}/g, (_, command?: string) =>
    command ? vocabulary.command(command) : vocabulary.arguments,
  );
  return `Wherever this text or PAN's output says \`pan\`, run \`${vocabulary.pan}\` in its place.\n\n${filled}`;
}
