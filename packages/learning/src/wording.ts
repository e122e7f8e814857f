import { entryText } from '@pan/planning';
import { agentNames } from '@pan/prompts';
import { PanError } from '@pan/store';
import { secretsIn } from '@pan/store/secrets';

const LONGEST_LESSON = 1000;

/** A lesson or a rule as it is written down: on one line, in a file that goes into git and into briefs. */
export function lessonText(text: string, what: string): string {
  const line = entryText(text, what).replaceAll('<!--', '<\\!--');
  if (line.length > LONGEST_LESSON) {
    throw new PanError('too_large', `The ${what} is longer than ${LONGEST_LESSON} characters.`, {
      fix: 'Say in a sentence or two what to do and why.',
    });
  }
  const [secret] = secretsIn(text);
  if (secret) throw new PanError('secret', `The ${what} holds ${secret.kind}.`, { fix: 'Say it without the secret.' });
  return line;
}

export function knownAgent(name: string): string {
  if (agentNames().includes(name)) return name;
  throw new PanError('unknown_agent', `PAN has no agent named "${name}".`, {
    fix: `Use one of: ${agentNames().join(', ')}.`,
  });
}
