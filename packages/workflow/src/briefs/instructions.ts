import { fill, loadPrompts, type Vocabulary } from '@pan/prompts';
import { PanError } from '@pan/store';

type Spelling = Vocabulary['command'];

/** An agent's own prompt, for a session that does that agent's work itself. */
export function agentPrompt(name: string, command: Spelling): string {
  const preface = 'Do this work yourself, then go on where you were. The brief that it asks for follows it.';
  return `# Instructions for ${name}\n\n${preface}\n\n${filled(loadPrompts().agents, name, '', command)}`;
}

/** A command's prompt, for a session that goes on from one command to the next. Few hosts let it call one. */
export function commandPrompt(name: string, args: string, command: Spelling): string {
  return filled(loadPrompts().commands, name, args, command);
}

function filled(prompts: { name: string; body: string }[], name: string, args: string, command: Spelling): string {
  const body = prompts.find((prompt) => prompt.name === name)?.body;
  // The session has been told how to run `pan` and how to start an agent, by the command that it is in.
  if (body !== undefined) return fill(body, { arguments: args, command });
  throw new PanError('usage', `There is no prompt named "${name}".`, {
    fix: `Use one of: ${prompts.map((prompt) => prompt.name).join(', ')}.`,
  });
}
